use policy::Decision::*;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::support::{CODING, Project};

pub const MAKEFILE: &str = r#"# A comment that goes on \
all: never
include mk/*.mk
-include missing.mk
MODE ?= debug
LATE = $(EARLY) late # with a comment
EARLY := early
FLAGS = -a \
        -b
FLAGS += -c
Q = @
export TOLD = told
override FIXED = fixed
SOURCES := $(wildcard src/*.c)
.PHONY: all one two sub clean
.DEFAULT_GOAL := all

first: ; rec first
all: one two | ordered
	@rec all $^ $(LATE) $(FLAGS)
one: WHO = one
one: shared
	-$(Q)rec $@ \
	  continued $(FIXED)

	+rec "$$TOLD" ${MODE}
ifeq ($(MODE),release)
	rec release
else ifdef EXTRA
	rec extra $(EXTRA)
else
	rec neither
endif
shared ordered:
	rec $@ $(WHO)
two::
	rec two a
two::
	rec two b
sub:
	$(MAKE) -C sub inner
	cd sub && $(MAKE)
objects: $(SOURCES:src/%.c=out/%.o)
out/%.o: src/%.c
	rec compile $< $* $(@F)
x.a y.a: %.a: src/a.c
	rec static $*
say-%:
	rec say $(subst -, ,$*) $(if $(filter a%,$*),yes,no) $(notdir $(basename src/a.c))
define canned
rec canned $(1)
@rec again $(2)
endef
define template
made-$(1):
	rec made $(1) $$@
endef
$(foreach name,p q,$(eval $(call template,$(name))))
calls: made-q
	$(call canned,x,y)
present:
	rec present
needs: present
	rec needs
clean:
	rm -f present
"#;

#[test]
fn what_is_judged_is_what_make_runs() {
    let project = Project::with(&[
        ("Makefile", MAKEFILE),
        ("mk/a.mk", "included:\n\trec included $(lastword $(MAKEFILE_LIST)) $(MAKECMDGOALS)\n"),
        ("sub/Makefile", "outer:\n\trec outer $(MODE)\ninner:\n\trec inner $(MODE)\n"),
        ("other.mk", ".RECIPEPREFIX = >\n.ONESHELL:\nV != rec asked\nt:\n>a=1\n>rec other $$a\n"),
        ("src/a.c", ""),
        ("src/b.c", ""),
        ("present", ""),
    ]);
    project.agrees(&[
        "make",
        "make -j 2 first included",
        "make one MODE=release FIXED=no",
        "EXTRA=1 make one",
        "make -n one",
        "make sub MODE=fast",
        "make -sC sub",
        "make --directory=sub inner",
        "make -f other.mk",
        "make objects x.a",
        "make say-a-b calls",
        "make needs",
        "make -B needs",
        "rm present && make needs; touch present",
        "make clean needs",
    ]);
}

#[test]
fn each_command_of_a_generated_makefile_is_judged() {
    let value =
        prop::sample::select(vec!["a", "b c", "", "$(B)", "$(C:a=z)", "$(firstword $(C) d)"]);
    let operator = prop::sample::select(vec!["=", ":=", "+=", "?="]);
    let test =
        prop::sample::select(vec!["ifdef A", "ifndef B", "ifeq ($(A),a)", "ifneq '$(B)' ''"]);
    let part = (0..3_usize, operator, value, test, 0..5_usize, 0..4_u8);
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let project = Project::with(&[]);
    let run = TestRunner::new(config).run(&prop::collection::vec(part, 1..10), |parts| {
        let mut text =
            ".PHONY: t0 t1 t2 t3 t4 t5\nt0:: t1\n\trec start\nt1 t2 t3 t4 t5::\n".to_owned();
        for (at, (name, operator, value, test, target, form)) in parts.into_iter().enumerate() {
            // A variable refers only to later ones, so none refers to itself.
            let value = if name > 0 && value.contains(["B", "C"][name - 1])
                || (name == 2 && value.contains('$'))
            {
                "e"
            } else {
                value
            };
            let setting = format!("{} {operator} {value}\n", ["A", "B", "C"][name]);
            let rule = format!("t{target}:: t{}\n\t@rec {at} $@ $(A) $(B) $(C)\n", target + 1);
            text += &match form {
                0 => setting,
                1 => rule,
                2 => format!("{test}\n{setting}else\n{rule}endif\n"),
                _ => format!("{test}\n{rule}endif\n{setting}"),
            };
        }
        project.write("Makefile", &text);
        prop_assert_eq!(project.judged("make"), project.recorded("make"), "{}", text);
        Ok(())
    });
    run.unwrap();
}

#[test]
fn both_sides_of_what_only_running_would_tell_count() {
    let text = "ifeq ($(shell rec asked),a)\nV = 1\nt:\n\trec a $(V)\nelse\nt:\n\trec b\nendif\n";
    Project::with(&[("Makefile", text)]).finds(&[("make t", "asked, a …, b")]);
}

#[test]
fn reading_a_makefile_runs_nothing() {
    let project = Project::with(&[(
        "Makefile",
        "A := $(shell touch ran)\nB != touch ran\nt:\n\t+touch ran\n",
    )]);
    project.expect(Allow, &["make", "make -n t"]);
    assert!(!project.path("ran").exists());
}

#[test]
fn a_recipe_may_use_the_settings_and_not_show_them() {
    let text = "include .env\nexport $(shell sed 's/=.*//' .env)\nrun:\n\tnode a.js --port $(PORT)\n\
        test:\n\tcat .env\nshow:\n\t@echo $(shell cat .env)\nkey:\n\t@echo $(API_KEY)\n\
        .env:\n\tcp .env.example .env\n";
    let project = Project::with(&[("Makefile", text), (".env", "PORT=4711\nAPI_KEY=abc\n")]);
    project.expect(Allow, &["make", "make run"]);
    project.expect(Ask, &["make key"]);
    project.expect(Deny, &["make show"]);
    assert!(!project.sent("make run").contains("4711"));
    let reason = project.judge(&CODING, "make test").reason;
    assert!(reason.ends_with("`make test` runs `cat .env` (`test` at Makefile:6)."), "{reason}");
}

#[test]
fn a_recipe_lands_where_the_machine_says() {
    let project = Project::with(&[("Makefile", "sync:\n\tgit push origin HEAD\n")]);
    let policy = policy::Policy::parse(
        "{default: allow, rules: [{target: {branch: main}, decision: deny}]}",
    )
    .unwrap();
    assert_eq!(project.judge(&policy, "make sync").decision, Deny);
    project.run("git checkout -qb fix");
    assert_eq!(project.judge(&policy, "make sync").decision, Allow);
}
