//! Which page is at which path.

use futures::{FutureExt, future::BoxFuture};

use super::{
    Page, PageResult, account, agents, approval, coverage, grants, insights, log, people, profiles,
    queue, sign_in, start,
};
use crate::{Failure, PageRequest};

/// Gets the request, and the `{id}` of its path.
pub(crate) type PageHandler =
    for<'a> fn(&'a PageRequest, &'a str) -> BoxFuture<'a, PageResult<Page>>;

pub(crate) const PAGES: &[(&str, PageHandler)] = &[
    ("/", |request, _| queue::page(request).boxed()),
    ("/setup", |request, _| sign_in::set_up_page(request).boxed()),
    ("/sign-in", |request, _| sign_in::sign_in_page(request).boxed()),
    ("/connect", |request, _| sign_in::connect_page(request).boxed()),
    ("/start", |request, _| start::page(request).boxed()),
    ("/approvals/{id}", |request, id| approval::page(request, id).boxed()),
    ("/grants", |request, _| grants::page(request).boxed()),
    ("/agents", |request, _| agents::list_page(request).boxed()),
    ("/agents/{id}", |request, id| agents::agent_page(request, id).boxed()),
    ("/coverage", |request, _| coverage::page(request).boxed()),
    ("/log", |request, _| log::list_page(request).boxed()),
    ("/log/audit", |request, _| log::audit_page(request).boxed()),
    ("/log/{id}", |request, id| log::entry_page(request, id).boxed()),
    ("/timeline", |request, _| log::timeline_page(request).boxed()),
    ("/insights", |request, _| insights::page(request).boxed()),
    ("/profiles", |request, _| profiles::list_page(request).boxed()),
    ("/new-profile", |request, _| profiles::new_page(request).boxed()),
    ("/profiles/{id}", |request, id| profiles::editor_page(request, id).boxed()),
    ("/profiles/{id}/versions", |request, id| profiles::versions_page(request, id).boxed()),
    ("/people", |request, _| people::list_page(request).boxed()),
    ("/people/{id}", |request, id| people::person_page(request, id).boxed()),
    ("/account", |request, _| account::page(request).boxed()),
];

pub(crate) fn not_found<'a>(_: &'a PageRequest, _: &'a str) -> BoxFuture<'a, PageResult<Page>> {
    async { Err(Failure::new(404, "not_found", "There is no page at this address.")) }.boxed()
}
