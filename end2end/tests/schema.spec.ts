// What an editor makes of a profile, given `countersign schema`.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "@playwright/test";
import { Ajv } from "ajv";
import { parse } from "yaml";

import { binary } from "../support/programs";

const ROOT = join(import.meta.dirname, "../..");

function complaints(): (profile: string) => string[] {
  const schema = JSON.parse(execFileSync(binary("countersign"), ["schema"], { encoding: "utf8" })) as object;
  const validate = new Ajv({ strictTypes: false }).compile(schema);
  return (profile) => (validate(parse(profile)) ? [] : (validate.errors ?? []).map((error) => error.instancePath));
}

test("the schema takes every starter and every example in the reference", () => {
  const starters = readdirSync(join(ROOT, "profiles")).map((file) => readFileSync(join(ROOT, "profiles", file), "utf8"));
  const reference = readFileSync(join(ROOT, "docs/profiles.md"), "utf8");
  const examples = [...reference.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text ?? "");
  expect(Math.min(starters.length, examples.length)).toBeGreaterThanOrEqual(5);
  const check = complaints();
  for (const profile of [...starters, ...examples]) expect(check(profile), profile).toEqual([]);
});

test("the schema points at mistakes", () => {
  const check = complaints();
  expect(check("rules: []")).toContain("");
  expect(check("default: maybe")).toContain("/default");
  expect(check("{default: ask, rules: [{tool: a, decison: deny}]}")).toContain("/rules/0");
  expect(check("{default: ask, rules: [{match: {key: a, gt: many}, decision: deny}]}")).toContain("/rules/0/match/gt");
});
