//! All that a panel or a keyboard can change: the scene's parameters, and how it is drawn.

use glsl::Profile;
use strum::{VariantArray, VariantNames};

use super::{Change, Kind, Parameter, Path, Precision, ReadFile, Settings, Value};
use crate::Result;

static PATH: Parameter = Parameter::new(
    "path",
    "the same picture, made quickly or as the original makes it",
    Kind::Choice { options: <Path as VariantNames>::VARIANTS, file: None },
    Value::Word("fast"),
    Change::Recompiles,
);
static PRECISION: Parameter = Parameter::new(
    "precision",
    "the precision of fragment floats",
    Kind::Choice { options: <Precision as VariantNames>::VARIANTS, file: None },
    Value::Word("auto"),
    Change::Recompiles,
);
const OFF: &str = "off";
const PROFILES: &[&str] = <Profile as VariantNames>::VARIANTS;
static EMULATE: Parameter = Parameter::new(
    "emulate",
    "round as another GPU's shaders would",
    Kind::Choice { options: &off_and_profiles(), file: None },
    Value::Word(OFF),
    Change::Recompiles,
);

const fn off_and_profiles() -> [&'static str; 1 + PROFILES.len()] {
    let mut words = [OFF; _];
    words.split_at_mut(1).1.copy_from_slice(PROFILES);
    words
}

impl Settings {
    /// The scene's parameters, then the path, the precision and the emulation, each with its value.
    pub fn controls(&self) -> Vec<(&Parameter, Value)> {
        let path = <Path as VariantNames>::VARIANTS[self.path as usize];
        let precision = <Precision as VariantNames>::VARIANTS[self.precision as usize];
        let own = self.parameters().map(|(parameter, value)| (parameter, value.clone()));
        let emulate = self.emulate.map_or(OFF, Into::into);
        let common = [(&PATH, path), (&PRECISION, precision), (&EMULATE, emulate)];
        own.chain(common.map(|(control, word)| (control, Value::Word(word)))).collect()
    }

    /// Changes the control at `index` of [`Self::controls`], checking `text` as `--set` does.
    pub fn set_control(&mut self, index: usize, text: &str, read: ReadFile) -> Result<()> {
        match index.checked_sub(self.scene.parameters.len()) {
            None => self.0.values.set(index, text, read)?,
            Some(0) => self.0.path = variant(&PATH, text)?,
            Some(1) => self.0.precision = variant(&PRECISION, text)?,
            Some(_) => {
                self.0.emulate = (text != OFF).then(|| variant(&EMULATE, text)).transpose()?
            }
        }
        Ok(())
    }
}

fn variant<T: VariantArray + ToString + Copy>(control: &Parameter, text: &str) -> Result<T> {
    let named = T::VARIANTS.iter().find(|variant| variant.to_string() == text);
    named.copied().ok_or_else(|| control.refusal(text, ""))
}
