//! Lists.

use serde::{Deserialize, Serialize};

/// Gives a filter its `limit` and `cursor`. `#[serde(flatten)]` cannot: it reads a query's numbers
/// as text, and does not work with `deny_unknown_fields`.
macro_rules! paged {
    (whole_by_default; $($filter:tt)*) => {
        paged!(@limit "The most to return, up to 1,000; all when absent." $($filter)*);
    };
    ($(#[$($attribute:tt)*])* pub struct $name:ident { $($fields:tt)* }) => {
        paged!(@limit "The most to return, up to 1,000; 100 when absent."
            $(#[$($attribute)*])* pub struct $name { $($fields)* });
    };
    (@limit $about:tt $(#[$($attribute:tt)*])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$($attribute)*])*
        pub struct $name {
            $($fields)*
            #[doc = $about]
            #[serde(skip_serializing_if = "Option::is_none")]
            pub limit: Option<u32>,
            /// The `next` of the previous page.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub cursor: Option<String>,
        }
    };
}
pub(crate) use paged;

/// Part of a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Page<T> {
    /// The items of this part.
    pub items: Vec<T>,
    /// The `cursor` that continues the list; null at its end.
    pub next: Option<String>,
}

impl<T> From<Vec<T>> for Page<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, next: None }
    }
}

/// How many things a request changed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Count {
    /// The number.
    pub count: u64,
}
