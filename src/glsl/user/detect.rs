//! Tells a fragment shader's dialect from the names that it declares and uses.

use std::collections::HashSet;

use super::Dialect;
use crate::glsl::front::preprocess::{Kind, Token};

pub fn detect(tokens: &[Token]) -> Dialect {
    let (mut inputs, mut declared, mut used) = (HashSet::new(), HashSet::new(), HashSet::new());
    let (mut is_input, mut previous) = (false, None::<&Token>);
    for token in tokens {
        let name = token.text.as_str();
        is_input = matches!(name, "uniform" | "varying") || is_input && name != ";";
        match previous.replace(token) {
            _ if token.kind != Kind::Word => {}
            _ if is_input => _ = inputs.insert(name),
            Some(before) if before.is(".") => {}
            Some(before)
                if before.kind == Kind::Word && !matches!(&*before.text, "return" | "else") =>
            {
                _ = declared.insert(name)
            }
            _ => _ = used.insert(name),
        }
    }
    let takes = |names: &[&str]| names.iter().any(|name| inputs.contains(name));
    let assumes = |names: &[&str]| {
        names
            .iter()
            .any(|name| used.contains(name) && !declared.contains(name) && !inputs.contains(name))
    };
    let shadertoy = ["iTime", "iGlobalTime", "iMouse", "iFrame", "iChannel0"];
    if declared.contains("mainImage") && !declared.contains("main") {
        Dialect::Shadertoy
    } else if takes(&["u_resolution", "u_time", "u_mouse", "u_frame", "u_tex0", "v_texcoord"]) {
        Dialect::GlslViewer
    } else if takes(&["vTexCoord", "vColor"]) {
        Dialect::Codea
    } else if takes(&["resolution", "time", "mouse", "backbuffer", "surfacePosition"]) {
        if takes(&["frame", "sound"]) { Dialect::Twigl } else { Dialect::GlslSandbox }
    } else if takes(&shadertoy) || assumes(&shadertoy) || assumes(&["iResolution"]) {
        Dialect::Shadertoy
    } else if takes(&["iResolution"]) {
        if takes(&["t", "texture"]) { Dialect::Regl } else { Dialect::Shadertoy }
    } else if takes(&["texture"]) {
        if takes(&["t"]) { Dialect::Regl } else { Dialect::Codea }
    } else if takes(&["r", "m", "t", "b"]) || inputs.is_empty() && assumes(&["r", "t"]) {
        Dialect::TwiglGeek
    } else {
        Dialect::GlslSandbox
    }
}
