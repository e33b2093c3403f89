use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

/// The most inputs that a formula can have.
const MAX_INPUTS: usize = 8;

type Function = dyn Fn(&[i64]) -> i64 + Send + Sync;

/// A number worked out from other fields: a condition, a length, a default or a computed field.
///
/// An input names a field or one of the protocol's constants. A number gives its value, a list its count, bytes and
/// text their length in bytes, a record 1, and anything absent 0. While writing, `NAME_chars` gives the length of a
/// text in characters.
#[derive(Clone)]
pub struct Formula {
    text: Cow<'static, str>,
    pub(crate) inputs: Vec<Input>,
    function: Arc<Function>,
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub(crate) name: Cow<'static, str>,
    /// Where the reader keeps the input's latest value.
    pub(crate) register: u8,
}

impl Formula {
    /// Applies `function` to the values of `inputs`, of which there are eight at most. The reference shows `text`.
    pub fn new<N: Into<Cow<'static, str>>>(
        text: impl Into<Cow<'static, str>>,
        inputs: impl IntoIterator<Item = N>,
        function: impl Fn(&[i64]) -> i64 + Send + Sync + 'static,
    ) -> Self {
        let inputs: Vec<_> = inputs.into_iter().map(|name| Input { name: name.into(), register: 0 }).collect();
        assert!(inputs.len() <= MAX_INPUTS, "a formula has too many inputs");
        Self { text: text.into(), inputs, function: Arc::new(function) }
    }

    #[inline]
    pub(crate) fn evaluate(&self, value_of: impl Fn(&Input) -> i64) -> i64 {
        let mut values = [0; MAX_INPUTS];
        for (value, input) in values.iter_mut().zip(&self.inputs) {
            *value = value_of(input);
        }
        (self.function)(&values)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A long expression is broken into lines by `stringify!`.
        f.write_str(&self.text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formula({self})")
    }
}

/// Makes a [`Formula`] from a closure whose parameters are named after fields: `formula!(|flags| flags & 4 != 0)`.
#[macro_export]
macro_rules! formula {
    (|$($input:ident),+| $result:expr) => {
        $crate::schema::Formula::new(stringify!($result), [$(stringify!($input)),+], |values| {
            let &[$($input),+, ..] = values else { return 0 };
            i64::from($result)
        })
    };
}
