//! Remembered approvals.

use api::{AgentFilter, Grant, GrantFilter, GrantScope, Role};
use effects::Access;
use leptos::prelude::*;
use policy::grant::{GrantTarget, describe_classes, describe_limits};

use super::{
    FormResponse, NoFields, Page, PageResult,
    listing::PAGE_SIZE,
    log::timeline_url,
    parts::{agent_link, ago, name_class, plain_name, table},
};
use crate::{
    Action, PageRequest,
    live::Topic,
    ui::{Empty, Submit, TimeLeft, Visible, spell_out},
};

pub(super) async fn page(request: &PageRequest) -> PageResult<Page> {
    let list = list(request, request.query.get("agent")).await?;
    let page =
        Page::new("Grants").about("Approvals that were remembered. A grant never beats a deny.");
    Ok(page.follows(&[Topic::Grant]).body(view! {
        {request.search_form("Command, path or agent", "agent")}
        <div class="card" id="grants">{list}</div>
    }))
}

/// The content of a card that lists the grants of one agent, or of all.
pub(super) async fn list(request: &PageRequest, agent: Option<String>) -> PageResult<AnyView> {
    let (q, cursor) = (request.query.get("q"), request.query.get("cursor"));
    let filter = GrantFilter { agent, q, cursor, limit: Some(PAGE_SIZE) };
    let grants = request.service.list_grants(&request.caller, filter).await?;
    if grants.items.is_empty() {
        return Ok(request.nothing_found(&["q", "agent"]).unwrap_or_else(|| {
            let advice = "One is made when somebody accepts a call for more than “Once”.";
            view! { <Empty title="No grants"><p>{advice}</p></Empty> }.into_any()
        }));
    }
    let only = revocable_agents(request).await?;
    let rows = grants.items.into_iter().map(|grant| {
        let may_revoke = only.as_ref().is_none_or(|agents| agents.contains(&grant.agent));
        row(request, grant, may_revoke)
    });
    let table = table(&["Allows", "Agent", "Where", "Ends", "Made", ""], rows);
    Ok((table, request.page_links(grants.next)).into_any())
}

/// A viewer revokes only for their own agents. Anybody else revokes all that they see.
async fn revocable_agents(request: &PageRequest) -> PageResult<Option<Vec<String>>> {
    let Some(viewer) = request.viewer().filter(|it| it.role == Role::Viewer) else {
        return Ok(None);
    };
    let own = AgentFilter { owner: Some(viewer.name), ..AgentFilter::default() };
    let agents = request.service.find_agents(&request.caller, own).await?.items;
    Ok(Some(agents.into_iter().map(|agent| agent.name).collect()))
}

/// What kind of thing `target` allows, and its pattern.
pub(super) fn describe(target: &GrantTarget) -> (&'static str, &str) {
    match target {
        GrantTarget::Command { command, narrow: true, .. } => ("Commands like", command),
        GrantTarget::Command { command, narrow: false, .. } => ("Commands starting with", command),
        GrantTarget::Path { path, access: Some(Access::Read) } => ("Reading", path),
        GrantTarget::Path { path, access: Some(Access::Write) } => ("Writing", path),
        GrantTarget::Path { path, access: Some(Access::List) } => ("Listing", path),
        GrantTarget::Path { path, access: Some(Access::Use) } => ("Using without showing", path),
        GrantTarget::Path { path, access: Some(Access::Delete) } => ("Deleting", path),
        GrantTarget::Path { path, access: None } => ("Reading and writing", path),
        GrantTarget::Host { host } => ("Contacting", host),
        GrantTarget::Tool { tool, .. } => ("Using the tool", tool),
    }
}

/// The amounts and destinations that a grant keeps to.
pub(super) fn limits(target: &GrantTarget) -> Option<String> {
    match target {
        GrantTarget::Tool { within: Some(limits), .. } if !limits.is_empty() => {
            Some(format!("with {}", describe_limits(limits)))
        }
        GrantTarget::Command { target, .. } if !target.is_empty() => {
            Some(format!("on {}", policy::grant::describe_targets(target)))
        }
        _ => None,
    }
}

/// What a granted command or tool may do.
pub(super) fn classes(target: &GrantTarget) -> Option<String> {
    let has_classes = matches!(target, GrantTarget::Command { .. } | GrantTarget::Tool { .. });
    has_classes.then(|| describe_classes(target.does()))
}

fn row(request: &PageRequest, grant: Grant, may_revoke: bool) -> AnyView {
    let (kind, pattern) = describe(&grant.target);
    let reach = match (grant.scope, grant.session.as_deref(), grant.project.as_deref()) {
        (GrantScope::Session, Some(session), _) => {
            view! { <a href=timeline_url(&grant.agent, session)>"one session"</a> }.into_any()
        }
        (GrantScope::Project, _, Some(text)) => {
            view! { <code class=name_class(text)><Visible text /></code> }.into_any()
        }
        _ => "everywhere".into_any(),
    };
    let ends = match grant.expires_at {
        Some(at) => view! { <TimeLeft until=at.as_millisecond() /> }.into_any(),
        None => "when revoked".into_any(),
    };
    let label = format!("Revoke {}", spell_out(pattern));
    let revoke = may_revoke.then(|| {
        let button = view! { <Submit class="small danger" label=label>"Revoke"</Submit> };
        request.form(Action::RevokeGrant, &grant.id, button)
    });
    view! {
        <tr id=format!("grant-{}", grant.id)>
            <th scope="row">
                <span class="muted">{kind}</span>" "<code class="call whole"><Visible text=pattern /></code>" "
                {limits(&grant.target).map(|text| view! { <span class="muted"><Visible text /></span> })}
                {classes(&grant.target).map(|text| view! { " "<span class="muted">{text}</span> })}
                {grant.mount.then(|| view! { " "<span class="tag">"mount"</span> })}
            </th>
            <td>{agent_link(&grant.agent)}</td>
            <td>{reach}</td>
            <td class="muted" data-label="ends">{ends}</td>
            <td class="muted">
                <a href=format!("/approvals/{}", grant.approval)>{ago(Some(grant.created_at))}</a>
                " by "{plain_name(&grant.created_by)}
            </td>
            <td class="fit">{revoke}</td>
        </tr>
    }
    .into_any()
}

pub(crate) async fn revoke(request: &PageRequest, _: NoFields) -> PageResult<FormResponse> {
    let id = request.target.as_str();
    request.service.revoke_grant(&request.caller, id).await?;
    FormResponse::notice("Revoked.")
}
