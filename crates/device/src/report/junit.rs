//! A run as JUnit XML, which has a failure exactly when the exit status is not 0.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use retro_gles::compare::{CaseResult, Status};

use crate::results::Envelope;
use crate::{CheckResult, Survey};

/// One suite, named after the renderer.
pub fn junit(results: &Envelope<Survey>) -> String {
    let survey = &results.body;
    let mut suite = TestSuite::new(
        results.identity.as_ref().map_or("retro-gles", |identity| &identity.renderer),
    );
    let run = survey
        .run_failure()
        .map(|why| test_case(&results.command, "run", Status::Crash, true, why));
    let fails = |name: &str, status: Status| {
        status.is_failure() && !survey.excused.iter().any(|excused| excused == name)
    };
    let probes = survey.findings.iter().filter_map(|finding| {
        let status = finding.unfinished?;
        Some(test_case(
            "probe",
            &finding.name,
            status,
            fails(&finding.name, status),
            &finding.meaning,
        ))
    });
    let timings = survey.skipped.iter().map(|skipped| {
        let status = if skipped.wrong { Status::Fail } else { Status::NotSupported };
        let demo = &skipped.request.demo;
        test_case("bench", demo, status, fails(&format!("bench {demo}"), status), &skipped.reason)
    });
    let checks = survey.checks.iter().map(|check| {
        let CheckResult { name, status, .. } = check;
        let (fails, details) = (check.fails_the_run(survey.strict), check.details().join(" "));
        let mut case = test_case(check.group(), name, *status, fails, &details);
        case.status.set_type(check.label());
        if status.is_failure() {
            case.set_system_out(format!(
                "retro-gles device --only {name}{}",
                survey.device_options
            ));
        }
        case
    });
    let score = survey.score.iter().map(|score| {
        test_case("score", "score", score.status, fails("score", score.status), &score.to_string())
    });
    let hunt = survey.hunt.iter().filter(|hunt| hunt.failed == 0 && hunt.known == 0);
    let hunt = hunt.map(|hunt| test_case("hunt", "hunt", Status::Pass, false, &hunt.to_string()));
    let soak =
        survey.soak.iter().filter(|soak| !soak.was_cut_short()).map(|soak| match soak.fault() {
            Some(wrong) => test_case("soak", "soak", Status::Fail, true, &wrong),
            None => test_case("soak", "soak", Status::Pass, false, &soak.throttling),
        });
    suite.add_test_cases(
        run.into_iter().chain(checks).chain(hunt).chain(probes).chain(score).chain(soak),
    );
    suite.add_test_cases(survey.cases.iter().map(picture).chain(timings));
    let mut report = Report::new("retro-gles");
    report.add_test_suite(suite);
    report.to_string().expect("writing to memory cannot fail")
}

fn picture(result: &CaseResult) -> TestCase {
    let (request, status, detail) = (&result.case.request, result.status, result.detail());
    let mut case =
        test_case(&request.demo, &result.label(), status, result.fails_the_run(), &detail);
    case.set_system_out(format!("{status}: {detail}\n{}", request.command()));
    case
}

fn test_case(class: &str, name: &str, status: Status, fails: bool, message: &str) -> TestCase {
    let mut outcome = match (fails, status) {
        (true, Status::Timeout | Status::Crash) => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        (true, _) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        (false, Status::Pass | Status::Limited) => TestCaseStatus::success(),
        (false, _) => TestCaseStatus::skipped(),
    };
    outcome.set_type(status.to_string()).set_message(message);
    let mut case = TestCase::new(name, outcome);
    case.set_classname(class);
    case
}
