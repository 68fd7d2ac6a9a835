//! Requests as the query of a URL: the command line's options, under the same names.

use serde_json::Value;

use super::{ReadFile, Request};
use crate::{Error, Result};

impl Request {
    /// As in `demo=sdf&scene=box&set=offset%3D0.1`.
    pub fn to_query(&self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("demo", &self.demo).extend_pairs(self.options()).finish()
    }

    /// Reads what [`Self::to_query`] writes. Other names are passed over, since sites add their own
    /// to a link.
    pub fn from_query(query: &str) -> Result<Self> {
        pairs(query)
            .try_fold(Self::first_demo(), |request, (name, text)| request.with_pair(&name, &text))
    }

    /// The same, but a value that cannot be read or drawn is left out, and the rest are kept. Returns
    /// what was wrong with those.
    pub fn from_query_keeping(query: &str, read: ReadFile) -> (Self, Vec<Error>) {
        let mut pairs: Vec<_> = pairs(query).collect();
        // What the others may be depends on these two.
        pairs.sort_by_key(|(name, _)| (name != "demo", name != "scene"));
        let (mut request, mut mistakes) = (Self::first_demo(), Vec::new());
        for (name, text) in pairs {
            let next = request.clone().with_pair(&name, &text);
            match next.and_then(|next| next.check_with(read).map(|_| next)) {
                Ok(next) => request = next,
                Err(mistake) => mistakes.push(mistake),
            }
        }
        (request, mistakes)
    }

    fn first_demo() -> Self {
        Self::new(&crate::demos::scenes()[0].demo)
    }

    fn with_pair(self, name: &str, text: &str) -> Result<Self> {
        self.with_option(name, text).map_err(|cause| Error::about(format!("{name}={text}"), cause))
    }

    fn with_option(self, name: &str, text: &str) -> Result<Self, String> {
        if name == "set" {
            let (parameter, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
            return Ok(self.with(parameter, value));
        }
        // As the control of that name has it.
        if (name, text) == ("emulate", "off") {
            return Ok(Self { emulate: None, ..self });
        }
        let mut fields = self.fields();
        if !fields.contains_key(name) {
            return Ok(self);
        }
        // The field's type is not known here, so the text is tried as each that a field can have.
        let number = |text: &str| {
            text.parse::<u64>().map(Value::from).or(text.parse::<f64>().map(Value::from))
        };
        let list: Result<Value, _> = text.split(',').map(number).collect();
        let mut read = |value| {
            fields.insert(name.into(), value);
            serde_json::from_value(fields.clone().into()).map_err(|cause| cause.to_string())
        };
        let others = number(text).into_iter().chain(list).filter(|value| !value.is_null());
        read(text.into())
            .or_else(|cause| others.map(read).find(Result::is_ok).unwrap_or(Err(cause)))
    }
}

fn pairs(query: &str) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(query.trim_start_matches('?').as_bytes())
}

#[test]
fn every_recorded_request_survives_a_url() {
    for case in crate::compare::cases() {
        let request =
            Request { path: super::Path::Faithful, seed: Some(7), ..case.request.clone() }
                .with("a&b", "c=d #");
        assert_eq!(
            Request::from_query(&format!("?{}&utm_source=x", request.to_query())),
            Ok(request)
        );
    }
    assert!(
        Request::from_query("size=big")
            .is_err_and(|error| error.to_string().starts_with("size=big: "))
    );
}

#[test]
fn a_choice_has_the_command_lines_name_in_a_url() {
    use strum::VariantNames;
    let choices = [("dialect", crate::Dialect::VARIANTS), ("emulate", crate::Profile::VARIANTS)];
    for (option, names) in choices {
        for name in names {
            let request = Request::from_query(&format!("{option}={name}")).unwrap();
            assert_eq!(request.options(), [(option.into(), name.to_string())]);
        }
    }
}
