//! A shader's graph of passes on a GPU. To the port, it is a demo like the others.

use retro_gles::demos::{Demo, Frame, LiveInputs, Setup, check_state_size};
use retro_gles::gl::{
    Blit, Compiler, Filter, Format, Gpu, PingPong, Sampling, Surface, Target, Texture,
};
use retro_gles::settings::Parameter;
use retro_gles::{Result, Size, Texels};

use crate::ShaderFile;
use crate::buffers::{self, Buffers, Copier};
use crate::graph::Input;
use crate::keyboard::Keyboard;
use crate::parameters;
use crate::pass::{Draft, Linked};
use crate::textures::Live;

pub struct Shader {
    /// None for a pass that the picture does not depend on.
    passes: Vec<Option<Linked>>,
    names: Vec<String>,
    buffers: Buffers,
    keyboard: Option<Keyboard>,
    /// Whether all that it remembers is its picture, in bytes.
    is_cellular: bool,
    /// Whether some pass reads what an earlier frame drew.
    has_feedback: bool,
    /// Whether the buffers hold a frame, and not just what comes before the first.
    has_frame: bool,
    /// Most shaders have nothing to copy, and are spared compiling these two.
    copier: Option<Copier>,
    show: Option<Blit>,
}

impl Shader {
    pub fn new(gpu: &Gpu, setup: &Setup, file: &ShaderFile) -> Result<Self> {
        let (graph, image) = (&file.graph, file.graph.image());
        let drafts = needed_passes(gpu, setup, file)?;
        let bindings = || drafts.iter().flatten().flat_map(|draft| &draft.bindings);
        let dialect = drafts[image].as_ref().expect("the picture is needed").dialect();
        buffers::limit_total(
            file.name(),
            graph.passes[..image].iter().map(|it| it.size_in(setup.pixels())),
        )?;
        let (mut buffers, mut shapes) = (Vec::new(), Vec::new());
        for (index, shape) in buffers::shapes(gpu, setup, graph, dialect).into_iter().enumerate() {
            let is_read = bindings().any(|binding| binding.buffer() == Some(index));
            buffers.push(is_read.then(|| buffers::allocate(gpu, file.name(), shape)).transpose()?);
            shapes.push((shape.0, shape.1.filter(|_| is_read).unwrap_or(Format::Bytes)));
        }
        let has_keyboard = bindings().any(|it| it.input == Input::Keyboard && it.uniform.is_read);
        let has_feedback = drafts.iter().enumerate().any(|(reader, draft)| {
            draft.iter().flat_map(|draft| &draft.bindings).any(|it| it.looks_back(reader))
        });
        let finish =
            |draft: Option<Draft>| draft.map(|it| it.finish(gpu, setup, file, &shapes)).transpose();
        let exact = gpu.emulating(None)?;
        let may_copy = has_keyboard || buffers.iter().any(Option::is_some);
        let show = buffers[image].is_some().then(|| Blit::new(&exact, &Compiler::HIGH));
        let shader = Self {
            passes: drafts.into_iter().map(finish).collect::<Result<_>>()?,
            names: graph.passes.iter().map(|pass| pass.name.clone()).collect(),
            is_cellular: image == 0 && buffers[image].is_some() && shapes[image].1 == Format::Bytes,
            buffers: Buffers(buffers),
            keyboard: has_keyboard.then(|| Keyboard::new(gpu)).transpose()?,
            has_feedback,
            has_frame: false,
            copier: may_copy.then(|| Copier::new(&exact)).transpose()?,
            show: show.transpose()?,
        };
        shader.seed(gpu, setup)?;

        // Many drivers compile at the first draw, so only this shows that the shaders are good.
        let first = Frame::fixed(0, setup.time);
        for (index, &(_, format)) in shapes.iter().enumerate() {
            let target = Target::cleared(gpu, Size::new(1, 1), format)?;
            shader.draw_pass(index, &first, &target);
            gpu.finish()?;
        }
        Ok(shader)
    }

    /// Fills the picture's buffer with what comes before the first frame.
    fn seed(&self, gpu: &Gpu, setup: &Setup) -> Result<()> {
        let Some(buffer) = self.picture() else { return Ok(()) };
        let Some(start) = parameters::start(&setup.values) else { return Ok(()) };
        let start = start.stretched(buffer.current().size());
        self.copier().copy(&Texture::new(gpu, &start)?, buffer.current(), Filter::Nearest);
        Ok(())
    }

    fn copier(&self) -> &Copier {
        self.copier.as_ref().expect("a shader with a buffer has a copier")
    }

    /// The buffer of the pass that is shown, if anything reads it back.
    fn picture(&self) -> Option<&PingPong> {
        self.buffers.0.last()?.as_ref()
    }

    fn draw_pass(&self, reader: usize, frame: &Frame, target: &Surface) {
        let live = Live {
            buffers: &self.buffers,
            keyboard: self.keyboard.as_ref(),
            copier: self.copier.as_ref(),
            reader,
        };
        if let Some(pass) = &self.passes[reader] {
            pass.draw(frame, &live, target);
        }
    }
}

/// The picture's pass, and those that it reads, and so on.
fn needed_passes(gpu: &Gpu, setup: &Setup, file: &ShaderFile) -> Result<Vec<Option<Draft>>> {
    let mut drafts = Vec::from_iter(file.graph.passes.iter().map(|_| None));
    let mut pending = vec![file.graph.image()];
    while let Some(index) = pending.pop() {
        if drafts[index].is_none() {
            let draft: &Draft = drafts[index].insert(Draft::new(gpu, setup, file, index)?);
            pending.extend(draft.bindings.iter().filter_map(|binding| binding.buffer()));
        }
    }
    Ok(drafts)
}

impl Demo for Shader {
    fn step(&mut self, frame: &Frame) {
        self.keyboard.iter_mut().for_each(Keyboard::begin_frame);
        for index in 0..self.passes.len() {
            if let Some(buffer) = &self.buffers.0[index] {
                self.draw_pass(index, frame, buffer.earlier());
            }
            self.buffers.0[index].iter_mut().for_each(PingPong::swap);
        }
        self.has_frame = true;
    }

    fn draw(&self, frame: &Frame, target: &Surface) {
        match self.picture().filter(|_| self.has_frame).zip(self.show.as_ref()) {
            Some((buffer, show)) => {
                buffer.current().texture().set_sampling(Sampling::default());
                show.copy(buffer.current().texture(), target);
            }
            None => self.draw_pass(self.passes.len() - 1, frame, target),
        }
    }

    fn tune(&mut self, setup: &Setup) {
        self.passes.iter_mut().flatten().for_each(|pass| pass.feeds.setup = setup.clone());
    }

    fn remembers(&self, _: &Parameter) -> bool {
        self.buffers.0.iter().any(Option::is_some)
    }

    fn live_inputs(&self) -> LiveInputs {
        let follows_clock = |pass: &Linked| pass.feeds.follows_clock();
        let kept = self.passes.iter().zip(&self.buffers.0).filter(|(_, buffer)| buffer.is_some());
        LiveInputs {
            clock: self.passes.iter().flatten().any(follows_clock),
            earlier_times: self.has_feedback && kept.flat_map(|(pass, _)| pass).any(follows_clock),
            pointer: self.passes.iter().flatten().any(|pass| pass.feeds.reads_pointer()),
        }
    }

    fn parameters_for_tick(&self, frame: &Frame) -> Vec<(String, String)> {
        self.passes.iter().flatten().flat_map(|it| it.feeds.parameters_for_tick(frame)).collect()
    }

    fn handle_key(&mut self, code: u8, is_down: bool) -> bool {
        self.keyboard.as_mut().map(|keyboard| keyboard.handle(code, is_down)).is_some()
    }

    fn buffers(&self) -> Vec<(&str, &Texture)> {
        let held = self.names.iter().zip(&self.buffers.0).filter(|_| self.has_frame);
        held.filter_map(|(name, buffer)| Some((&**name, buffer.as_ref()?.current().texture())))
            .collect()
    }

    fn inherit(&mut self, earlier: &[(&str, &Texture)]) {
        // An edit may have added a buffer, or taken one away.
        for (name, buffer) in self.names.iter().zip(&self.buffers.0) {
            if let (Some(buffer), Some((_, texture))) =
                (buffer, earlier.iter().find(|it| it.0 == name))
            {
                self.copier().copy(texture, buffer.current(), Filter::Nearest);
                self.has_frame = true;
            }
        }
    }

    fn state(&self) -> Result<Option<Texels>> {
        self.picture()
            .filter(|_| self.is_cellular && self.has_frame)
            .map(|it| it.current().read())
            .transpose()
    }

    fn restore(&mut self, state: &Texels) -> Result<()> {
        if let Some(buffer) = self.picture().filter(|_| self.is_cellular) {
            check_state_size(state, buffer.current().size())?;
            buffer.current().texture().write((0, 0), state);
            self.has_frame = true;
        }
        Ok(())
    }
}
