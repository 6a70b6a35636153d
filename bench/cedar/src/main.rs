//! Checks Cedar's answers on the workload in a folder, and prints its microseconds a decision.

use std::{env, fs, path::PathBuf};

use cedar_policy::{
    Authorizer, Context, Decision, Entities, PolicySet, Request, RestrictedExpression,
};
use serde::Deserialize;
use timing::{Result, micros_each, read_cases};

#[derive(Deserialize)]
struct Call {
    tool: String,
    arguments: Arguments,
}

#[derive(Deserialize)]
struct Arguments {
    resource: String,
}

fn main() -> Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: bench-cedar FOLDER")?);
    let policies: PolicySet = fs::read_to_string(folder.join("policies.cedar"))?.parse()?;
    let (authorizer, entities) = (Authorizer::new(), Entities::empty());
    let decide = |request: &Request| authorizer.is_authorized(request, &policies, &entities);

    let mut requests = Vec::new();
    for case in read_cases::<Call>(&folder.join("cases.jsonl"))? {
        let request = request(case.event)?;
        // Cedar has no ask, so the workload's asks are forbids.
        if (decide(&request).decision() == Decision::Allow) != (case.expect == "allow") {
            return Err(format!("Cedar does not answer {} to {request}", case.expect).into());
        }
        requests.push(request);
    }
    println!("{}", micros_each(&requests, decide));
    Ok(())
}

fn request(call: Call) -> Result<Request> {
    let resource = RestrictedExpression::new_string(call.arguments.resource);
    let context = Context::from_pairs([("resource".to_owned(), resource)])?;
    let action = format!("Action::{:?}", call.tool).parse()?;
    Ok(Request::new(r#"Agent::"a""#.parse()?, action, r#"Tool::"t""#.parse()?, context, None)?)
}
