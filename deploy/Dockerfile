# Untested. From the repository's root: docker build -f deploy/Dockerfile -t countersign .

FROM rust:1.96-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package countersign-server

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /var/lib/countersign countersign
COPY --from=build /source/target/release/countersign-server /usr/local/bin/
USER countersign
WORKDIR /var/lib/countersign
VOLUME /var/lib/countersign
ENV COUNTERSIGN_LISTEN=0.0.0.0:3000
EXPOSE 3000
ENTRYPOINT ["countersign-server"]
CMD ["serve"]
