export { type DecideOptions, Guard, type GuardOptions, type WaitOptions } from "./guard.ts";
export { withSession } from "./session.ts";
export { type Approval, type Call, Denied, type Event, type Permit, Refused, Unjudged, type Verdict } from "./verdict.ts";
