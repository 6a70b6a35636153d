RUST := scripts/with-rust

.PHONY: run build test lint bench dist

## Start the server on an SQLite file.
run:
	$(RUST) cargo build --locked --workspace --bins
	PATH="$(CURDIR)/target/debug:$$PATH" countersign-server serve

## Leave countersign-server and countersign in target/release.
build:
	$(RUST) cargo build --locked --release --package countersign-server --package countersign

## Run every check and test, installing what they need.
test: lint
	$(RUST) scripts/test

lint:
	$(RUST) scripts/lint

## Run the benchmarks: all, or those named in SUITES.
bench: build
	$(RUST) bench/run $(SUITES)

## Pack both binaries into an archive in target/dist.
dist: build
	scripts/dist
