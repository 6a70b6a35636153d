//! The rules as sentences, a page at a time.

use std::sync::Arc;

use edit::{Edit, Sentence};
use leptos::prelude::*;
use policy::Decision;
use worker::{Outline, PAGE, RuleQuery, RuleRow};

use super::{Subject, fields::Options};
use crate::{
    dom::focus_soon,
    editor::draft::{Draft, Pane},
    messages::toast,
    props::profile_url,
    ui::{
        Badge, Button, Described, Disclosure, Empty, Glyph, IconButton, Input, RuleSentence,
        Select, Tone, Visible, counted, labelled, url_part,
    },
};

const DEFAULTS: Options = &[("allow", "Allow it"), ("ask", "Ask a person"), ("deny", "Deny it")];

type Action = Arc<dyn Fn(&Outline) + Send + Sync>;

#[derive(Clone, Copy)]
struct List {
    draft: Draft,
    open: RwSignal<Option<Subject>>,
    next_focus: RwSignal<String>,
    /// A click that waits for the list to catch up with the draft.
    waiting: RwSignal<Option<Action>>,
}

pub(super) fn button_id(verb: &str, index: u32) -> String {
    format!("{verb}-rule-{index}")
}

#[component]
pub(super) fn RuleList(
    draft: Draft,
    open: RwSignal<Option<Subject>>,
    next_focus: RwSignal<String>,
) -> AnyView {
    let list = List::new(draft, open, next_focus);
    let outline = Memo::new(move |_| draft.report.read().as_ref().map(|it| it.outline.clone()));
    let find =
        move |filter: String| draft.rule_query.set(RuleQuery { filter, ..RuleQuery::default() });
    let search = move || {
        draft.interrupted.track();
        let value = draft.rule_query.get_untracked().filter;
        view! { <Input id="find-rule" label="Find a rule" bare=true example="Find a rule" value on_input=find /> }
    };
    let settings = move |outline: &Outline| list.show(Subject::Settings(outline.settings.clone()));
    let add = move |outline: &Outline| {
        draft.rule_query.set(RuleQuery { around: outline.rule_count, ..RuleQuery::default() });
        list.show(Subject::NewRule(outline.rule_count));
    };
    let tools = draft.can_edit.then(|| {
        view! {
            <Button id="settings" on_click=list.when_current(Arc::new(settings))>"Settings"</Button>
            <Button id="add-rule" icon=Glyph::PLUS on_click=list.when_current(Arc::new(add))>"Add rule"</Button>
        }
    });
    let rules = move || {
        match outline.try_get().flatten() {
        None => view! { <p class="muted body">"Starting the engine…"</p> }.into_any(),
        Some(None) => view! {
            <Empty title="The text cannot be read">
                <div class="row"><Button on_click=move || draft.pane.set(Pane::Source)>"Mend it in the source"</Button></div>
            </Empty>
        }
        .into_any(),
        Some(Some(outline)) => untrack(|| list.rules(&outline)),
    }
    };
    let is_behind =
        move || Some((list.waiting.try_read()?.is_some() || draft.is_busy.get()).to_string());
    view! {
        <div class="rule-list" role="group" aria-label="Rules" aria-busy=is_behind>
            <div class="row tools">{search}{tools}</div>
            {rules}
        </div>
    }
    .into_any()
}

impl List {
    fn new(draft: Draft, open: RwSignal<Option<Subject>>, next_focus: RwSignal<String>) -> Self {
        let waiting = RwSignal::new(None::<Action>);
        Effect::new(move || {
            waiting.track();
            if draft.is_busy.get() {
                return;
            }
            let outline = draft.report.read_untracked().as_ref().and_then(|it| it.outline.clone());
            let Some(outline) = outline else { return };
            if let Some(wanted) = draft.rule_query.get_untracked().rule {
                let row = outline.page.iter().find(|row| row.name == wanted);
                _ = row.map(|row| focus_soon(button_id("whole", row.index)));
                *draft.rule_query.write_untracked() =
                    RuleQuery { around: outline.first, ..RuleQuery::default() };
            }
            if let Some(action) = waiting.get_untracked() {
                waiting.set(None);
                untrack(|| action(&outline));
            }
        });
        Self { draft, open, next_focus, waiting }
    }

    /// Does `action` once the list has caught up with the draft.
    fn when_current(self, action: Action) -> Callback<()> {
        Callback::new(move |()| self.waiting.set(Some(action.clone())))
    }

    fn show(self, subject: Subject) {
        self.draft.checkpoint();
        self.open.set(Some(subject));
    }

    fn rules(self, outline: &Outline) -> AnyView {
        let draft = self.draft;
        let row = |row: &RuleRow| {
            let actions = draft.can_edit.then(|| self.actions(row, outline.rule_count));
            let line = row.line;
            let place = view! { <Button class="link small" on_click=move || draft.show_line(line, 1)>{format!("line {line}")}</Button> };
            item(row, Some(button_id("whole", row.index)), place.into_any(), actions)
        };
        let rows = match (outline.rule_count, outline.found) {
            (0, _) => view! { <Empty title="No rules yet"><p>"Add one to allow, ask about or deny a command, a file, a host or a tool."</p></Empty> }.into_any(),
            (_, 0) => view! { <p class="muted body">"No rule has those words."</p> }.into_any(),
            _ => view! { <ol class="rules bare">{outline.page.iter().map(row).collect::<Vec<_>>()}</ol> }.into_any(),
        };
        let value = outline.settings["default"].as_str().unwrap_or_default();
        let label = "When no rule covers a call";
        let set_default = move |value: String| {
            draft.edit(Edit::SetKey { key: "default".into(), value: Some(value.into()) });
        };
        let default = match draft.can_edit {
            true => view! { <Select id="default" label options=labelled(DEFAULTS) value on_change=set_default /> }.into_any(),
            false => view! { <Visible text=format!("{label}: {value}") /> }.into_any(),
        };
        view! {
            <div>
                {outline.included.iter().map(|(id, rows, count)| included(id, rows, *count)).collect::<Vec<_>>()}
                {rows}
                {(outline.found > PAGE).then(|| view! { <Pager draft first=outline.first found=outline.found /> })}
                <div class="row default">{default}</div>
            </div>
        }
        .into_any()
    }

    fn actions(self, row: &RuleRow, count: u32) -> AnyView {
        let (index, name) = (row.index, &row.name);
        // By the time of a click the rule may have moved. One without a name is known by its text.
        let on = |action: fn(Self, &Outline, &RuleRow)| {
            let clicked = row.clone();
            let is_clicked = move |row: &&RuleRow| {
                row.name == clicked.name
                    && (row.rule.get("name").is_some() || row.rule == clicked.rule)
            };
            self.when_current(Arc::new(move |outline| {
                _ = outline.page.iter().find(&is_clicked).map(|row| action(self, outline, row));
            }))
        };
        let shift = |icon: Glyph, direction: &str, can_move: bool, on_click: Callback<()>| {
            match can_move {
            true => view! { <IconButton icon id=button_id(direction, index) label=format!("Move {name} {direction}") on_click /> }.into_any(),
            false => view! { <div class="symbol"></div> }.into_any(),
        }
        };
        let edit = on(|list, _, row| list.show(Subject::Rule(row.index, row.rule.clone())));
        let up =
            on(|list, outline, row| list.shift(outline, row, "up", row.index.saturating_sub(1)));
        let down = on(|list, outline, row| list.shift(outline, row, "down", row.index + 1));
        let remove = on(|list, _, row| {
            list.next_focus.set("undo".to_owned());
            list.draft.edit(Edit::RemoveRule(row.index));
            toast(format!("Removed {} from the draft.", row.name));
        });
        view! {
            <div class="actions">
                <Button class="small" id=button_id("edit", index) label=format!("Edit {name}") on_click=edit>"Edit"</Button>
                {shift(Glyph::UP, "up", index > 0, up)}
                {shift(Glyph::DOWN, "down", index + 1 < count, down)}
                <IconButton icon=Glyph::BIN label=format!("Remove {name}") on_click=remove />
            </div>
        }
        .into_any()
    }

    fn shift(self, outline: &Outline, row: &RuleRow, direction: &str, to: u32) {
        let to = to.min(outline.rule_count - 1);
        let is_at_end = to == 0 || to + 1 == outline.rule_count;
        self.next_focus.set(button_id(if is_at_end { "edit" } else { direction }, to));
        if self.draft.rule_query.read_untracked().filter.is_empty() {
            self.draft.rule_query.write().around = to;
        }
        self.draft.edit(Edit::MoveRule { from: row.index, to });
    }
}

fn item(row: &RuleRow, id: Option<String>, place: AnyView, actions: Option<AnyView>) -> AnyView {
    let (tone, label) = match row.rule["decision"].as_str().and_then(Decision::from_word) {
        Some(decision) => (decision.into(), decision.as_str()),
        None => (
            Tone::Info,
            ["rewrite", "check"]
                .into_iter()
                .find(|key| row.rule.get(key).is_some())
                .unwrap_or("note"),
        ),
    };
    let mistake = |text: &String| view! { <Described class="fault" message=text.clone() /> };
    view! {
        <li id=id tabindex="-1">
            <Badge tone label />
            <div class="grow">
                <RuleSentence sentence=Sentence::of(&row.rule) />
                <div class="row small muted">
                    <span class="mono"><Visible text=row.name.clone() /></span>
                    {place}
                    {row.is_untested.then(|| view! { <span class="tag">"no test"</span> })}
                </div>
                {row.mistakes.iter().map(mistake).collect::<Vec<_>>()}
            </div>
            {actions}
        </li>
    }
    .into_any()
}

fn included(id: &str, rows: &[RuleRow], count: u32) -> AnyView {
    let row = |row: &RuleRow| {
        let href = format!("{}?rule={}", profile_url(id), url_part(&row.name));
        item(row, None, view! { <a href=href>{format!("in {id}")}</a> }.into_any(), None)
    };
    let items: Vec<_> = rows.iter().map(row).collect();
    let more = (count as usize > rows.len())
        .then(|| view! { <a class="body" href=profile_url(id)>{format!("See all of {id}")}</a> });
    let summary = format!("First come {} from {id}", counted(count.into(), "rule"));
    view! { <Disclosure summary><ol class="rules bare">{items}</ol>{more}</Disclosure> }.into_any()
}

#[component]
fn Pager(draft: Draft, first: u32, found: u32) -> AnyView {
    let turn = |label: &'static str, around: Option<u32>| {
        let around = around.filter(|around| *around < found)?;
        let turn = move || draft.rule_query.update(|it| (it.around, it.rule) = (around, None));
        Some(view! { <Button class="small" on_click=turn>{label}</Button> })
    };
    let last = (first + PAGE).min(found);
    let range = format!("{} to {last} of {}", first + 1, counted(found.into(), "rule"));
    view! {
        <div class="row spread pager">
            <span class="muted small">{range}</span>
            <div class="row">{turn("Previous", first.checked_sub(PAGE))}{turn("Next", Some(first + PAGE))}</div>
        </div>
    }
    .into_any()
}
