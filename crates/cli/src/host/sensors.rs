//! The temperatures, clocks and throttles that Linux offers, and what this process holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use retro_gles_device::soak::{Quantity, Sensor};

/// Of a Raspberry Pi's flags, those that say what its firmware is doing now. Under-voltage is left to
/// the kernel's alarm, which also catches a dip between two readings.
const PI_FLAGS: [(u32, &str); 3] = [
    (2, "the firmware's frequency cap"),
    (4, "the firmware's throttle"),
    (8, "the firmware's soft temperature limit"),
];

/// One reading of each sensor.
pub fn read() -> BTreeMap<Sensor, f64> {
    let mut readings = read_from(Path::new("/sys"), firmware_flags());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes =
        |line: &str| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok();
    let memory = status.lines().find_map(kibibytes).map(|it| it / 1024.0);
    let files = std::fs::read_dir("/proc/self/fd").ok().map(|all| all.count() as f64);
    for (quantity, name, value) in
        [(Quantity::Mebibytes, "memory", memory), (Quantity::Files, "open files", files)]
    {
        readings.extend(value.map(|value| (Sensor { quantity, name: name.into() }, value)));
    }
    readings
}

/// Asks a Raspberry Pi's firmware, as `vcgencmd get_throttled` does. The kernel has a file with the
/// same flags, but each reading of that puts a backtrace in its log.
fn firmware_flags() -> Option<u32> {
    cfg_select! {
        target_os = "linux" => {
            use std::os::fd::AsRawFd;
            const GET_THROTTLED: u32 = 0x0003_0046;
            const ANSWERED: u32 = 0x8000_0000;
            let mailbox = std::fs::File::open("/dev/vcio").ok()?;
            // Its length, its status, the tag with its room, its length and its value, and the end.
            // A value of 0 clears none of the flags that others may want to read.
            let mut message: [u32; 7] = [28, 0, GET_THROTTLED, 4, 0, 0, 0];
            let request = libc::_IOWR::<*mut u8>(100, 0);
            // SAFETY: the kernel reads and writes as many bytes as the message's first word says.
            let status = unsafe { libc::ioctl(mailbox.as_raw_fd(), request, message.as_mut_ptr()) };
            (status == 0 && message[1] == ANSWERED).then_some(message[5])
        }
        _ => None,
    }
}

/// `root` is `/sys` but for a test.
fn read_from(root: &Path, firmware_flags: Option<u32>) -> BTreeMap<Sensor, f64> {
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
    for folder in folders("class/hwmon") {
        if let Some(Ok(alarm)) = text(folder.join("in0_lcrit_alarm")).map(|it| it.parse()) {
            let name = "the under-voltage alarm".into();
            let highest =
                readings.entry(Sensor { quantity: Quantity::Throttle, name }).or_insert(alarm);
            *highest = highest.max(alarm);
        }
    }
    if let Some(flags) = firmware_flags {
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
            ("class/hwmon/hwmon1/name", "rpi_volt\n"),
            ("class/hwmon/hwmon1/in0_lcrit_alarm", "1\n"),
            ("devices/platform/soc/soc:firmware/get_throttled", "7\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let readings = read_from(root.path(), Some(0xe_0008));
        let raised = readings.iter().filter(|(_, value)| **value > 0.0);
        assert_eq!(
            Vec::from_iter(raised.map(|(sensor, value)| (&*sensor.name, value.round()))),
            [
                ("cpu-thermal", 82.0),
                ("cpu0", 1500.0),
                ("ff400000.gpu", 300.0),
                (PI_FLAGS[2].1, 1.0),
                ("the under-voltage alarm", 1.0)
            ]
        );
        assert!(read_from(&root.path().join("nowhere"), None).is_empty());
    }
}
