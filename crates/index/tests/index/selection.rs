//! What a short budget keeps.

use session_index_index::CompactOptions;

use crate::cases::word;
use crate::check::{budget, check_with};

#[test]
fn the_least_budget_gives_goal_next_step_and_status() {
    for (goal, reply, step) in [
        (
            "Help me move the wiki to the new server.",
            "The pages are exported. Next step: copy the uploads folder.",
            "uploads",
        ),
        ("帮我把知识库迁移到新服务器。", "页面已经导出。下一步：复制附件目录。", "附件目录"),
        (
            "Me ajuda a migrar a wiki para o servidor novo.",
            "Salvei as páginas. Falta copiar a pasta de anexos.",
            "anexos",
        ),
    ] {
        let rules: String =
            (0..20).map(|n| format!("owner: Never touch {}.\nagent: Noted.\n", word(n))).collect();
        let script = format!(
            "{rules}owner: {goal}\ncall: write {{\"path\":\"pages.xml\"}}\nresult: ok\nagent: {reply}\n\
             has GOAL: {goal}\nhas TODO: {step}\nhas META: status:active\nhas SUMMARY: one_line"
        );
        assert!(check_with(&script, &budget(150)).figures.tokens_after <= 150);
    }
}

#[test]
fn a_focus_brings_back_what_the_budget_left_out() {
    let mut script = String::from("owner: Help me take stock of the warehouse.\nagent: Gladly.\n");
    script += "owner: The forklift lease runs to March 2031.\nagent: Good to know.\n";
    for n in 0..40 {
        script += &format!("owner: Bay {n}0 holds {} and {}.\nagent: Good to know.\n", word(n), word(n + 99));
    }
    let focused = CompactOptions { focus: Some("forklift".to_owned()), ..budget(300) };
    assert!(!check_with(&script, &budget(300)).text.contains("March 2031"));
    assert!(check_with(&script, &focused).text.contains("March 2031"));
}

#[test]
fn a_secret_in_the_focus_is_masked() {
    let options = CompactOptions { focus: Some("key sk-test-SECRET0123456789ab".to_owned()), ..budget(300) };
    check_with("owner: Rotate the billing keys.\nhas META: key [secret]\nlacks: SECRET", &options);
}

#[test]
fn files_that_do_not_fit_are_counted_and_no_path_is_cut() {
    let path = |n| format!("site/content/chapters/{}/index.md", word(n));
    let writes: String =
        (0..50).map(|n| format!("call: write {{\"path\":\"{}\"}}\nresult: ok\n", path(n))).collect();
    let compacted = check_with(&format!("owner: Split the book into chapters.\n{writes}"), &budget(400));
    let shown = &compacted.index.artifacts;
    assert!(!shown.is_empty() && shown.iter().all(|file| (0..50).any(|n| file.path == Some(path(n)))));
    assert!(compacted.text.contains(&format!("ARTIFACTS:{}|", 50 - shown.len())), "{}", compacted.text);
}

#[test]
fn an_old_version_never_outlives_a_newer_one() {
    let mut script = String::from("owner: Always give the couriers gate code 1111.\nagent: Noted.\n");
    for n in 0..40 {
        let change =
            if n == 5 { "owner: The gate code for couriers is 2222 these days.\nagent: Fine.\n" } else { "" };
        script += &format!("{change}owner: Never stack {} on {}.\nagent: Noted.\n", word(n), word(n + 99));
    }
    let shown: Vec<(bool, bool)> = (150..1200)
        .step_by(25)
        .map(|tokens| check_with(&script, &budget(tokens)).text)
        .map(|text| (text.contains("1111"), text.contains("2222")))
        .collect();
    assert!(shown.contains(&(true, true)) && shown.contains(&(false, false)));
    assert!(!shown.contains(&(true, false)));
}
