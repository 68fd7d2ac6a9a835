//! Turns every texture lookup into ES 1.00's, for the way that its sampler is set up.

use std::collections::{BTreeMap, BTreeSet};

use super::places::spill;
use super::samplers::{self, Bindings};
use super::walk::{self, Order};
use crate::front::{import, import_named};
use crate::options::Options;
use crate::sampling::Sampler;
use crate::source::{Fallible, Span};
use crate::tree::{
    Builtin, Element, Expr, Extension, Level, Lookup, Module, Op, Operator, Scalar, Stage, Storage,
    Type, constant, visit_expressions,
};

/// A bias that takes any lookup to the largest level.
const FULL_DETAIL: f64 = -100.0;

/// How the added uniforms' names begin. The sampler's name follows.
pub const SIZE_OF: &str = "rg_size_of_";
/// How the name of an added, unfiltered twin of a sampler begins. The sampler's name follows.
pub const TEXELS_OF: &str = "rg_texels_of_";

/// What the lowered lookups need of the host, by the name of the sampler.
#[derive(Default)]
pub struct Textures {
    /// An added uniform, for the sampler's width and height.
    pub sizes: BTreeMap<String, Expr>,
    /// An added sampler, for the same texels unfiltered. In ES 2.0 the filter belongs to the
    /// texture, so `texelFetch` cannot share one with a lookup that filters.
    pub unfiltered: BTreeMap<String, Expr>,
    /// Samplers that only `texelFetch` reads, and that must not filter.
    pub only_fetched: BTreeSet<String>,
}

pub fn run(
    module: &mut Module,
    options: &Options,
    samplers: &[(String, Sampler)],
    srgb: &[String],
) -> Fallible<Textures> {
    let bindings = samplers::specialise(module)?;
    let only_fetched = only_fetched(module, &bindings, samplers);
    let mut textures = Textures { only_fetched, ..Textures::default() };
    let own_functions = module.functions.next_id();
    walk::blocks(module, |module, function, block| {
        if function.is_some_and(|id| id >= own_functions) {
            return Ok(());
        }
        walk::expressions_in(block, Order::OperandsFirst, &mut |expr| {
            let Op::Builtin(builtin) = expr.op else { return Ok(()) };
            if builtin.is_lookup() || builtin == Builtin::TextureSize {
                let name = bindings.name(module, function, &expr.operands[0]);
                let (sampler, call) = (setup_of(samplers, name.as_ref()), expr.take());
                let is_cube = call.operands[0].ty.element == Element::SamplerCube;
                let (span, textures) = (call.span, &mut textures);
                let mut site = Site { module, options, textures, name, sampler, is_cube, span };
                *expr = Expr { span, ..site.lower(builtin, call.operands)? };
                if builtin.is_lookup() && site.name.as_ref().is_some_and(|it| srgb.contains(it)) {
                    let decode = import(module, "builtins/srgb.glsl", "from_srgb", &[])?;
                    *expr = module.call(decode, vec![expr.take()], span);
                }
            }
            Ok(())
        })
    })?;
    Ok(textures)
}

fn setup_of(samplers: &[(String, Sampler)], name: Option<&String>) -> Sampler {
    let found = samplers.iter().find(|(other, _)| Some(other) == name);
    found.map_or(Sampler::Device { has_mipmaps: false }, |&(_, sampler)| sampler)
}

/// Whether a `texelFetch` may read a smaller level, which only a filtered lookup can reach.
fn fetches_mipmap(module: &Module, sampler: Sampler, level: &Expr) -> bool {
    sampler == Sampler::Device { has_mipmaps: true } && constant::scalar(module, level) != Some(0.0)
}

fn only_fetched(
    module: &Module,
    bindings: &Bindings,
    samplers: &[(String, Sampler)],
) -> BTreeSet<String> {
    let (mut fetched, mut filtered) = (BTreeSet::new(), BTreeSet::new());
    let functions = [None].into_iter().chain(module.functions.ids().map(Some));
    for (block, function) in module.blocks().zip(functions) {
        visit_expressions(block, &mut |expr| {
            if let Op::Builtin(builtin) = expr.op
                && let Some(lookup) = builtin.lookup()
                && let Some(name) = bindings.name(module, function, &expr.operands[0])
            {
                let sampler = setup_of(samplers, Some(&name));
                match lookup.level == Level::Texel
                    && !fetches_mipmap(module, sampler, &expr.operands[2])
                {
                    true => fetched.insert(name),
                    false => filtered.insert(name),
                };
            }
        });
    }
    &fetched - &filtered
}

/// One call.
struct Site<'a> {
    module: &'a mut Module,
    options: &'a Options,
    textures: &'a mut Textures,
    name: Option<String>,
    sampler: Sampler,
    is_cube: bool,
    span: Span,
}

impl Site<'_> {
    fn lower(&mut self, builtin: Builtin, mut arguments: Vec<Expr>) -> Fallible<Expr> {
        let Some(lookup) = builtin.lookup() else {
            let (size, level) = (self.size()?, arguments.remove(1));
            let size = match constant::scalar(self.module, &level) {
                Some(0.0) => size,
                _ => self.helper("level_size", vec![size, level])?,
            };
            return Ok(size.converted(Type::vector(Scalar::Int, 2)));
        };
        let mut extras = arguments.split_off(2);
        let (mut place, sampler) = (arguments.remove(1), arguments.remove(0));
        let offset_at = match lookup.level {
            Level::Implicit => 0,
            Level::Explicit | Level::Texel => 1,
            Level::Gradients => 2,
        };
        let offset = lookup.has_offset.then(|| extras.remove(offset_at));
        if lookup.level == Level::Texel {
            let texel =
                offset.into_iter().fold(place, |place, offset| place.binary(Operator::Add, offset));
            return self.fetch(sampler, texel, extras.remove(0));
        }
        if lookup.is_projected {
            if let (
                Lookup { level: Level::Implicit, has_offset: false, .. },
                Sampler::Device { .. },
            ) = (lookup, self.sampler)
            {
                return Ok(look_up(Builtin::Texture2DProj, sampler, place, extras));
            }
            let name = if place.ty.size() == 3 { "divide_by_z" } else { "divide_by_w" };
            place = self.helper(name, vec![place])?;
        }
        if let Some(offset) = offset {
            let shift = offset.converted(Type::floats(2)).binary(Operator::Divide, self.size()?);
            place = place.binary(Operator::Add, shift);
        }
        self.sample(lookup.level, sampler, place, extras)
    }

    fn sample(
        &mut self,
        level: Level,
        sampler: Expr,
        place: Expr,
        mut extras: Vec<Expr>,
    ) -> Fallible<Expr> {
        use Builtin::*;
        let is_cube = self.is_cube;
        let either = |flat, cube| if is_cube { cube } else { flat };
        let (plain, is_vertex) =
            (either(Texture2D, TextureCube), self.module.stage == Stage::Vertex);
        let offers = |extension| !is_vertex && self.options.extensions.contains(extension);
        let (has_levels, has_derivatives) =
            (offers(Extension::TextureLod), offers(Extension::Derivatives));
        let builtin = match (self.sampler, level) {
            (Sampler::Device { .. }, Level::Implicit) => plain,
            (Sampler::Device { has_mipmaps: false }, _) => {
                extras.retain(Expr::may_have_effect);
                return Ok(look_up(plain, sampler, place, Vec::new()).after(extras));
            }
            (Sampler::Shader { is_linear, repeats }, _) => {
                let name = match (is_linear, repeats) {
                    (false, _) => "nearest_repeating",
                    (true, true) => "linear_repeating",
                    (true, false) => "linear_clamped",
                };
                extras.retain(Expr::may_have_effect);
                let size = self.size()?;
                return Ok(self.helper(name, vec![sampler, place, size])?.after(extras));
            }
            (_, Level::Gradients) if has_levels => either(Texture2DGradExt, TextureCubeGradExt),
            (_, Level::Gradients) => {
                extras.push(self.size()?);
                let level =
                    self.helper(if is_cube { "cube_level" } else { "flat_level" }, extras)?;
                return self.sample(Level::Explicit, sampler, place, vec![level]);
            }
            _ if is_vertex => either(Texture2DLod, TextureCubeLod),
            _ if has_levels => either(Texture2DLodExt, TextureCubeLodExt),
            _ if constant::scalar(self.module, &extras[0]).is_some_and(|level| level <= 0.0) => {
                extras[0] = Expr::literal(FULL_DETAIL, Type::FLOAT, self.span);
                plain
            }
            _ if has_derivatives => {
                let arguments = vec![sampler, place, extras.remove(0), self.size()?];
                return self
                    .helper(if is_cube { "cube_at_level" } else { "flat_at_level" }, arguments);
            }
            // A bias is the level itself where the texture is drawn at its own size.
            _ => plain,
        };
        Ok(look_up(builtin, sampler, place, extras))
    }

    fn fetch(&mut self, mut sampler: Expr, texel: Expr, level: Expr) -> Fallible<Expr> {
        let (name, size) = (self.name()?, self.size()?);
        if fetches_mipmap(self.module, self.sampler, &level) {
            let (mut level, mut effects) = (level, Vec::new());
            if level.may_have_effect() {
                effects.push(spill(self.module, &mut level));
            }
            let size = self.helper("level_size", vec![size, level.clone()])?;
            let place = self.helper("texel_centre", vec![texel, size])?;
            let level = vec![level.converted(Type::FLOAT)];
            return Ok(self.sample(Level::Explicit, sampler, place, level)?.after(effects));
        }
        // A texture that the shader filters is unfiltered already.
        if !self.textures.only_fetched.contains(&name)
            && !matches!(self.sampler, Sampler::Shader { .. })
        {
            let add = || add_uniform(self.module, TEXELS_OF, &name, sampler.ty, self.span);
            sampler = self.textures.unfiltered.entry(name.clone()).or_insert_with(add).clone();
        }
        let effects = Vec::from_iter(level.may_have_effect().then_some(level));
        Ok(self.helper("fetch", vec![sampler, texel, size])?.after(effects))
    }

    fn name(&self) -> Fallible<String> {
        let unknown = "GLSL ES 1.00 cannot find the size of this texture: name its uniform here";
        self.name.clone().ok_or_else(|| self.span.fault(unknown))
    }

    fn size(&mut self) -> Fallible<Expr> {
        let name = self.name()?;
        let add = || add_uniform(self.module, SIZE_OF, &name, Type::floats(2), self.span);
        Ok(self.textures.sizes.entry(name.clone()).or_insert_with(add).clone())
    }

    fn helper(&mut self, name: &str, arguments: Vec<Expr>) -> Fallible<Expr> {
        let file = if name.ends_with("_at_level") { "levels" } else { "lookups" };
        let function = import_named(self.module, &format!("builtins/{file}.glsl"), name, &[])?;
        Ok(self.module.call(function, arguments, self.span))
    }
}

/// Named for its sampler where that makes a valid name, so that another host can tell what it is.
fn add_uniform(module: &mut Module, prefix: &str, sampler: &str, ty: Type, span: Span) -> Expr {
    let id = module.variables.next_id();
    let uniform = module.add_helper_global(&module.stage.to_string(), ty, Storage::Uniform, span);
    let name = format!("{prefix}{sampler}");
    if !name.contains(['[', '.']) && !name.contains("__") {
        let variable = &mut module.variables[id];
        (variable.name, variable.output_name) = (name.as_str().into(), name.into());
    }
    uniform
}

fn look_up(builtin: Builtin, sampler: Expr, place: Expr, extras: Vec<Expr>) -> Expr {
    Expr::builtin(builtin, [sampler, place].into_iter().chain(extras).collect(), Type::floats(4))
}
