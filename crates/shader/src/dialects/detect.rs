//! Tells a fragment shader's dialect from the names that it declares and uses.

use std::collections::HashSet;

use glsl::front::preprocess::{Kind, Token};

use super::Dialect;

const SHADERTOY: [&str; 13] = [
    "iResolution",
    "iTime",
    "iGlobalTime",
    "iTimeDelta",
    "iMouse",
    "iFrame",
    "iFrameRate",
    "iDate",
    "iChannel0",
    "iChannel1",
    "iChannel2",
    "iChannel3",
    "iChannelResolution",
];

#[derive(Default)]
pub struct Names<'a> {
    /// Uniforms and varyings.
    inputs: HashSet<&'a str>,
    declared: HashSet<&'a str>,
    used: HashSet<&'a str>,
    has_functions: bool,
}

impl<'a> Names<'a> {
    pub fn of(tokens: &'a [Token]) -> Self {
        let (mut names, mut is_input) = (Self::default(), false);
        for (at, token) in tokens.iter().enumerate() {
            let name = token.text.as_str();
            is_input = matches!(name, "uniform" | "varying") || is_input && name != ";";
            match tokens.get(at.wrapping_sub(1)) {
                _ if token.kind != Kind::Word => {}
                _ if is_input => _ = names.inputs.insert(name),
                Some(before) if before.is(".") => {}
                Some(before)
                    if before.kind == Kind::Word
                        && !matches!(&*before.text, "return" | "else" | "do") =>
                {
                    names.declared.insert(name);
                    names.has_functions |= tokens.get(at + 1).is_some_and(|next| next.is("("));
                }
                _ => _ = names.used.insert(name),
            }
        }
        names
    }

    fn takes(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.inputs.contains(name))
    }

    /// Whether it uses one of these without declaring it.
    fn assumes(&self, names: &[&str]) -> bool {
        names.iter().any(|name| {
            self.used.contains(name) && !self.declared.contains(name) && !self.inputs.contains(name)
        })
    }

    pub fn assumes_shadertoy(&self) -> bool {
        self.assumes(&SHADERTOY)
    }

    /// Whether it is only the inside of `main`, as twigl's shortest mode allows.
    pub fn is_only_a_body(&self) -> bool {
        !self.has_functions && self.assumes(&["o", "o0", "gl_FragColor"])
    }

    /// `mentions` also knows the names in directives.
    pub fn dialect(&self, mentions: &dyn Fn(&str) -> bool) -> Dialect {
        let viewer = [
            "u_resolution",
            "u_time",
            "u_mouse",
            "u_frame",
            "u_tex0",
            "v_texcoord",
            "u_buffer0",
            "u_doubleBuffer0",
        ];
        let sandbox = [
            "resolution",
            "time",
            "mouse",
            "backbuffer",
            "backbuffer0",
            "backbuffer1",
            "surfacePosition",
        ];
        let is_twigl = || {
            self.takes(&["frame", "sound", "backbuffer0", "backbuffer1"])
                || ["outColor", "outColor0"].iter().any(|name| self.declared.contains(name))
        };
        if self.declared.contains("mainImage") && !self.declared.contains("main") {
            Dialect::Shadertoy
        } else if self.takes(&viewer) {
            Dialect::GlslViewer
        } else if self.takes(&["vTexCoord", "vColor"]) {
            Dialect::Codea
        } else if self.takes(&sandbox) {
            if is_twigl() { Dialect::Twigl } else { Dialect::GlslSandbox }
        } else if self.takes(&SHADERTOY[1..]) || self.assumes_shadertoy() {
            Dialect::Shadertoy
        } else if self.takes(&["iResolution"]) {
            if self.takes(&["t", "texture"]) { Dialect::Regl } else { Dialect::Shadertoy }
        } else if self.takes(&["texture"]) {
            if self.takes(&["t"]) { Dialect::Regl } else { Dialect::Codea }
        } else if self.takes(&["r", "m", "t", "b", "b0", "b1"])
            || self.is_only_a_body()
            || self.inputs.is_empty() && self.assumes(&["r", "t", "m", "o", "o0", "FC"])
        {
            Dialect::TwiglGeek
        } else if ["BUFFER_0", "DOUBLE_BUFFER_0", "PLATFORM_LINUX", "PLATFORM_RPI"]
            .into_iter()
            .any(mentions)
        {
            Dialect::GlslViewer
        } else {
            Dialect::GlslSandbox
        }
    }
}
