use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{REGISTERS, Registers};

/// The most inputs that a formula can have.
const MAX_INPUTS: usize = 8;

/// Takes values, and which of them the inputs are.
type Function = dyn Fn(&Registers, [u8; MAX_INPUTS]) -> i64 + Send + Sync;

/// A number worked out from other fields: a condition, a length, a default or a computed field.
///
/// An input names a field or one of the protocol's constants. A number gives its value, a list its count, bytes and
/// text their length in bytes, a record 1, and anything absent 0. While writing, `NAME_chars` gives the length of a
/// text in characters.
#[derive(Clone)]
pub struct Formula {
    text: Cow<'static, str>,
    pub(crate) inputs: Vec<Cow<'static, str>>,
    /// Where the reader keeps each input's latest value.
    pub(super) registers: [u8; MAX_INPUTS],
    function: Arc<Function>,
}

impl Formula {
    /// Applies `function` to the values of `inputs`, of which there are eight at most. The reference shows `text`.
    pub fn new<N: Into<Cow<'static, str>>>(
        text: impl Into<Cow<'static, str>>,
        inputs: impl IntoIterator<Item = N>,
        function: impl Fn(&[i64]) -> i64 + Send + Sync + 'static,
    ) -> Self {
        let inputs: Vec<_> = inputs.into_iter().map(Into::into).collect();
        assert!(inputs.len() <= MAX_INPUTS, "a formula has too many inputs");
        // With `function` inlined here, only the inputs that it has are fetched.
        let function = move |values: &Registers, places: [u8; MAX_INPUTS]| {
            let mut inputs = [0; MAX_INPUTS];
            (0..MAX_INPUTS).for_each(|input| inputs[input] = values[usize::from(places[input]) % REGISTERS]);
            function(&inputs)
        };
        Self { text: text.into(), inputs, registers: [0; MAX_INPUTS], function: Arc::new(function) }
    }

    #[inline]
    pub(crate) fn evaluate_in(&self, registers: &Registers) -> i64 {
        (self.function)(registers, self.registers)
    }

    pub(crate) fn evaluate(&self, value_of: impl Fn(&str) -> i64) -> i64 {
        let values = std::array::from_fn(|input| self.inputs.get(input).map_or(0, |name| value_of(name)));
        (self.function)(&values, std::array::from_fn(|input| input as u8))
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
