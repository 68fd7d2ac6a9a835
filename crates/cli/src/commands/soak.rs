//! `soak`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;
use retro_gles::compare::Case;
use retro_gles::gl::Target;
use retro_gles::settings::within;
use retro_gles::{Picture, Result, Settings, Size, demos};
use retro_gles_device::Screen;
use retro_gles_device::soak::{Host, Sensor, Soaked};

use super::options::DeviceOption;
use super::show::BareScreen;
use super::survey::{SurveyOptions, Surveyor};
use super::{Outcome, progress_bar};
use crate::host::kms::Kms;
use crate::host::watchdog::Watchdog;
use crate::host::{exit, sensors};

/// A report is saved this often, so that a board that locks up leaves one.
const SECONDS_BETWEEN_SAVES: f64 = 10.0;

#[derive(Args)]
pub struct Soak {
    /// How long to go on
    #[arg(long, value_name = "S", default_value_t = 600.0, allow_negative_numbers = true)]
    seconds: f64,
    /// The picture, which the six demos share [default: 1280x720, or the screen's size]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write index.html, results.json and junit.xml to this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Give up if the GPU does not answer for this long
    #[arg(long, value_name = "S", default_value_t = 300.0, allow_negative_numbers = true)]
    timeout: f64,
    /// Fail on a software renderer
    #[arg(long)]
    require_hardware: bool,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    screen: BareScreen,
}

impl Soak {
    pub fn execute(self) -> Result<Outcome> {
        let (seconds, kms) =
            (within("--seconds", self.seconds, 0.001..=1e8)?, self.screen.open(&self.device)?);
        let size = self.size.or(kms.as_ref().map(Kms::size)).unwrap_or(Size::new(1280, 720));
        let mut soaked = Soaked::new(size, seconds)?;
        let Self { json, report, timeout, device, require_hardware, .. } = self;
        let options =
            SurveyOptions { json, report, timeout: Some(timeout), in_process: true, device };
        let is_interrupted = exit::wind_down_on_signal();
        let outcome = options.conduct("soak", None, |surveyor| {
            surveyor.leads_with_verdict = true;
            let gpu =
                kms.as_ref().map_or_else(|| options.device.open(), |kms| Ok(kms.gpu().clone()))?;
            surveyor.identify(gpu.capabilities().identity.clone());
            surveyor.system().egl = gpu.binding_details();
            if require_hardware && surveyor.results.refuse_software() {
                return Ok(());
            }
            let limit = Some(Duration::from_secs_f64(timeout));
            let _watchdog = Watchdog::new(&gpu, &Settings::new(&demos::scenes()[0]), limit);

            let (clock, bar) =
                (crate::host::stopwatch(), progress_bar(soaked.asked_seconds.ceil() as usize));
            let mut terminal = Terminal {
                surveyor,
                clock: &clock,
                is_interrupted: &is_interrupted,
                bar,
                kms,
                saved_at: 0.0,
            };
            let ran = soaked.run(&gpu, &mut terminal);
            terminal.bar.finish_and_clear();
            soaked.missed_flips = terminal.kms.take().map(|kms| kms.missed_flips());
            drop(terminal);
            let survey = &mut surveyor.results.body;
            survey.soak = Some(soaked.clone());
            survey.exhibits.extend(ran?.map(|exhibit| ("soak".into(), exhibit)));
            if soaked.was_cut_short() {
                survey.failure =
                    Some("it was interrupted before its time, with no frame wrong so far".into());
            }
            Ok(())
        })?;
        if soaked.was_cut_short() && is_interrupted() {
            exit::now(exit::INTERRUPTED);
        }
        Ok(outcome)
    }
}

/// Shows progress and, with a screen, the frames.
struct Terminal<'a, 'b> {
    surveyor: &'a mut Surveyor<'b>,
    clock: &'a dyn Fn() -> f64,
    is_interrupted: &'a dyn Fn() -> bool,
    bar: ProgressBar,
    kms: Option<Kms>,
    saved_at: f64,
}

impl Host for Terminal<'_, '_> {
    fn clock(&self) -> f64 {
        (self.clock)()
    }

    fn recorded(&self, case: &Case) -> Result<Picture> {
        case.picture()
    }

    fn sensors(&mut self) -> BTreeMap<Sensor, f64> {
        sensors::read()
    }

    fn show(&mut self, frame: &Target, so_far: &Soaked) -> Result<ControlFlow<()>> {
        self.kms.as_mut().map(|kms| kms.show_frame(frame)).transpose()?;
        self.bar.set_position(so_far.seconds as u64);
        if so_far.frames == 1 || so_far.seconds >= self.saved_at + SECONDS_BETWEEN_SAVES {
            self.saved_at = so_far.seconds;
            self.surveyor.results.body.soak = Some(so_far.clone());
            self.surveyor.save_page()?;
        }
        Ok(if (self.is_interrupted)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
