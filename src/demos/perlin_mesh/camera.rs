//! Where the sheet is seen from. The pointer moves these parameters, so a command can repeat it.

use glam::{Mat3, Vec3};

use crate::demos::{Frame, Setup};
use crate::parameter::{Change, Kind, Parameter, Value};
use crate::pointer::Gesture;

pub const TURN: Parameter = Parameter::new(
    "turn",
    "degrees added to its own turning; drag sideways",
    Kind::Number { min: -180.0, max: 180.0, step: 1.0 },
    Value::Number(0.0),
    Change::Live,
);
/// Short of overhead, where the horizon could not tell the sheet's front from its back.
pub const TILT: Parameter = Parameter::new(
    "tilt",
    "degrees from overhead; drag up or down",
    Kind::Number { min: 1.0, max: 90.0, step: 1.0 },
    Value::Number(ORIGINAL_TILT),
    Change::Live,
);
pub const ZOOM: Parameter = Parameter::new(
    "zoom",
    "how much larger it looks; turn the wheel",
    Kind::Number { min: 0.25, max: 8.0, step: 0.05 },
    Value::Number(1.0),
    Change::Live,
);
const ORIGINAL_TILT: f64 = 45.0;
const DEGREES_A_POINT: f64 = 0.3;
const ZOOM_A_NOTCH: f64 = 1.1;

#[derive(PartialEq)]
pub struct Camera {
    turn: f64,
    /// The tilt and the zoom that are added to the original's view. It has no roll.
    pub adjustment: Mat3,
}

impl Camera {
    pub fn new(setup: &Setup) -> Self {
        let tilt = (setup.values.number(&TILT) - ORIGINAL_TILT).to_radians() as f32;
        // Depth keeps its scale, so that zooming in clips nothing.
        let zoom = setup.values.number(&ZOOM) as f32;
        let adjustment =
            Mat3::from_diagonal(Vec3::new(zoom, zoom, 1.0)) * Mat3::from_rotation_x(tilt);
        Self { turn: setup.values.number(&TURN).to_radians(), adjustment }
    }

    /// About the sheet's upright, in radians.
    pub fn angle(&self, frame: &Frame) -> f32 {
        ((-1.0 + 0.01 * f64::from(frame.index) + self.turn) % std::f64::consts::TAU) as f32
    }
}

/// The near side of the sheet follows the pointer.
pub fn steer(gesture: Gesture, frame: &Frame, setup: &mut Setup) {
    match gesture {
        Gesture::Drag { from } => {
            let [right, up] = [0, 1].map(|axis| {
                f64::from(frame.pointer.position[axis] - from[axis]) * DEGREES_A_POINT / setup.scale
            });
            let turn = (setup.values.number(&TURN) - right + 180.0).rem_euclid(360.0) - 180.0;
            setup.values.set_number(&TURN, turn);
            setup.values.set_number(&TILT, setup.values.number(&TILT) + up);
        }
        Gesture::Zoom(notches) => {
            setup
                .values
                .set_number(&ZOOM, setup.values.number(&ZOOM) * ZOOM_A_NOTCH.powf(notches.into()));
        }
    }
}
