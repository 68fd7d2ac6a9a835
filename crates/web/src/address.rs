//! Requests as the query of a URL: the command line's options, under the same names.

use retro_gles::settings::{ReadFile, Request};
use retro_gles::{Error, Result};
use retro_gles_shader::ShaderRequest;
use serde_json::Value;

/// As in `demo=sdf&scene=box&set=offset%3D0.1`.
pub fn to_query(request: &Request) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("demo", &request.demo).extend_pairs(request.options()).finish()
}

/// Reads what [`to_query`] writes. A value that cannot be read or drawn is left out, and comes back as
/// an error. Other names are passed over, since sites add their own to a link.
pub fn from_query(query: &str, read: ReadFile) -> (Request, Vec<Error>) {
    let mut pairs: Vec<_> = pairs(query).collect();
    // What the others may be depends on these two.
    pairs.sort_by_key(|(name, _)| (name != "demo", name != "scene"));
    let (mut request, mut mistakes) = (first_demo(), Vec::new());
    for (name, text) in pairs {
        let next = with_pair(request.clone(), &name, &text);
        match next.and_then(|next| retro_gles_shader::settings(&next, read).map(|_| next)) {
            Ok(next) => request = next,
            Err(mistake) => mistakes.push(mistake),
        }
    }
    (request, mistakes)
}

fn first_demo() -> Request {
    Request::new(&retro_gles::demos::scenes()[0].demo)
}

fn with_pair(request: Request, name: &str, text: &str) -> Result<Request> {
    with_option(request, name, text).map_err(|cause| Error::about(format!("{name}={text}"), cause))
}

fn with_option(request: Request, name: &str, text: &str) -> Result<Request, String> {
    if name == "set" {
        let (parameter, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
        return Ok(request.with(parameter, value));
    }
    // As the control of that name has it.
    if (name, text) == ("emulate", "off") {
        return Ok(Request { emulate: None, ..request });
    }
    let mut fields = request.fields();
    if !fields.contains_key(name) && !ShaderRequest::EXTRAS.contains(&name) {
        return Ok(request);
    }
    // The field's type is not known here, so the text is tried as each that a field can have.
    let number =
        |text: &str| text.parse::<u64>().map(Value::from).or(text.parse::<f64>().map(Value::from));
    let list: Result<Value, _> = text.split(',').map(number).collect();
    let mut read = |value| {
        fields.insert(name.into(), value);
        serde_json::from_value(fields.clone().into()).map_err(|cause| cause.to_string())
    };
    let others = number(text).into_iter().chain(list).filter(|value| !value.is_null());
    read(text.into()).or_else(|cause| others.map(read).find(Result::is_ok).unwrap_or(Err(cause)))
}

fn pairs(query: &str) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(query.trim_start_matches('?').as_bytes())
}

#[cfg(test)]
mod tests {
    use retro_gles::Profile;
    use retro_gles::settings::Path;
    use retro_gles_shader::Dialect;

    use super::*;

    fn read(query: &str) -> (Request, Vec<Error>) {
        from_query(query, &|_| Ok("void main() { gl_FragColor = vec4(1); }".into()))
    }

    #[test]
    fn every_recorded_request_survives_a_url() {
        for case in retro_gles::compare::cases() {
            let request = Request { path: Path::Faithful, seed: Some(7), ..case.request.clone() };
            assert_eq!(read(&format!("?{}&utm_source=x", to_query(&request))), (request, vec![]));
        }
        let odd = Request::new("a&b=c #.frag");
        assert_eq!(read(&to_query(&odd)), (odd, vec![]));
    }

    #[test]
    fn a_bad_value_is_named_and_the_rest_are_kept() {
        let (request, mistakes) = read("size=big&demo=sdf");
        assert_eq!(request, Request::new("sdf"));
        assert!(mistakes[0].to_string().starts_with("size=big: "), "{mistakes:?}");
    }

    #[test]
    fn a_choice_has_the_command_lines_name_in_a_url() {
        let (request, _) = read("demo=a.frag&dialect=glslsandbox&emulate=mali400");
        assert_eq!(ShaderRequest::of(&request).unwrap().dialect, Some(Dialect::GlslSandbox));
        assert_eq!(request.emulate, Some(Profile::Mali400));
    }
}
