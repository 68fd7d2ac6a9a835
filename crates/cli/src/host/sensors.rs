//! The temperatures, clocks and throttles that Linux offers under `/sys`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use retro_gles_device::soak::{Quantity, Sensor};

/// Of a Raspberry Pi's flags, those that say what its firmware is doing now.
const PI_FLAGS: [(u32, &str); 4] = [
    (1, "the firmware's under-voltage limit"),
    (2, "the firmware's frequency cap"),
    (4, "the firmware's throttle"),
    (8, "the firmware's soft temperature limit"),
];

/// One reading of each sensor under `root`, which is `/sys` but for a test.
pub fn read(root: &Path) -> BTreeMap<Sensor, f64> {
    let text = |path: PathBuf| Some(std::fs::read_to_string(path).ok()?.trim().to_owned());
    let folders = |class: &str| {
        let entries = std::fs::read_dir(root.join(class)).into_iter().flatten().flatten();
        let mut folders = Vec::from_iter(entries.map(|entry| entry.path()));
        folders.sort();
        folders
    };
    let mut readings = BTreeMap::new();
    // A class of folders, the file that names each, the file with its reading, and that one's unit.
    for (class, label, file, quantity, unit) in [
        ("class/thermal", "type", "temp", Quantity::Celsius, 1e-3),
        ("class/hwmon", "name", "temp1_input", Quantity::Celsius, 1e-3),
        ("class/hwmon", "name", "freq1_input", Quantity::Megahertz, 1e-6),
        ("class/devfreq", "", "cur_freq", Quantity::Megahertz, 1e-6),
        ("class/drm", "", "gt_act_freq_mhz", Quantity::Megahertz, 1.0),
        ("devices/system/cpu/cpufreq", "", "scaling_cur_freq", Quantity::Megahertz, 1e-3),
        ("class/thermal", "type", "cur_state", Quantity::Throttle, 1.0),
    ] {
        for folder in folders(class) {
            let Some(value) = text(folder.join(file)).and_then(|it| it.parse::<f64>().ok()) else {
                continue;
            };
            let own_name =
                folder.file_name().unwrap_or_default().to_string_lossy().replace("policy", "cpu");
            let name = text(folder.join(label)).unwrap_or(own_name);
            // A fan cools without slowing anything.
            if value.is_finite() && !name.to_lowercase().contains("fan") {
                // Of several with one name, such as a processor's cores, the highest counts.
                let highest = readings.entry(Sensor { quantity, name }).or_insert(value * unit);
                *highest = highest.max(value * unit);
            }
        }
    }
    let flags = text(root.join("devices/platform/soc/soc:firmware/get_throttled"));
    if let Some(flags) = flags.and_then(|flags| u32::from_str_radix(&flags, 16).ok()) {
        let reading = |(flag, name): (u32, &str)| {
            (
                Sensor { quantity: Quantity::Throttle, name: name.into() },
                f64::from(flags & flag != 0),
            )
        };
        readings.extend(PI_FLAGS.map(reading));
    }
    readings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boards_sensors_are_read_in_their_units() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("class/thermal/thermal_zone0/type", "cpu-thermal\n"),
            ("class/thermal/thermal_zone0/temp", "81500\n"),
            ("class/thermal/cooling_device0/type", "pwm-fan\n"),
            ("class/thermal/cooling_device0/cur_state", "3\n"),
            ("class/devfreq/ff400000.gpu/cur_freq", "300000000\n"),
            ("class/hwmon/hwmon0/temp1_input", "not ready\n"),
            ("devices/system/cpu/cpufreq/policy0/scaling_cur_freq", "1500000\n"),
            ("devices/platform/soc/soc:firmware/get_throttled", "e0008\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let readings = read(root.path());
        let raised = readings.iter().filter(|(_, value)| **value > 0.0);
        assert_eq!(
            Vec::from_iter(raised.map(|(sensor, value)| (&*sensor.name, value.round()))),
            [
                ("cpu-thermal", 82.0),
                ("cpu0", 1500.0),
                ("ff400000.gpu", 300.0),
                (PI_FLAGS[3].1, 1.0)
            ]
        );
        assert!(read(&root.path().join("nowhere")).is_empty());
    }
}
