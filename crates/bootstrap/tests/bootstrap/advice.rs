use serde_json::{Value, json};
use session_index_bootstrap::{Finding, FindingStatus, Limits, Targets, advice};

use crate::disk::Disk;
use crate::samples::lifelike;

fn findings(disk: &Disk, config: &Value) -> Vec<Finding> {
    advice(config, Some("main"), &disk.audit(Limits::from_config(config, Some("main"))))
}

fn rendered(disk: &Disk, config: &Value) -> String {
    findings(disk, config).iter().map(|finding| finding.render() + "\n").collect()
}

fn slimmed() -> Disk {
    let mut disk = lifelike();
    disk.slim(Targets::default());
    disk.write("PROJECTS.md", "");
    disk.write("Marta's list.md", "");
    disk
}

#[test]
fn an_old_config_before_a_slim() {
    let compaction = json!({"reserveTokensFloor": 20000, "memoryFlush": {"prompt": "Save notes."}});
    let config = json!({"agents": {"defaults": {"compaction": compaction, "memorySearch": {}}}});
    insta::assert_snapshot!(rendered(&lifelike(), &config));
}

#[test]
fn after_a_slim() {
    let config = json!({"memory": {"search": {"extraPaths": ["../team"]}}});
    insta::assert_snapshot!(rendered(&slimmed(), &config));
}

#[test]
fn following_the_advice_leaves_none() {
    let mut config = json!({
        "agents": {
            "defaults": {"compaction": {"mode": "default", "memoryFlush": {"softThresholdTokens": 100}}},
            "entries": {"main": {"bootstrapMaxChars": 30000, "memory": {"search": {"enabled": false}}}},
        },
        "plugins": {"slots": {"memory": "none"}},
    });
    let disk = slimmed();
    for _round in 0..3 {
        let advised =
            findings(&disk, &config).into_iter().filter(|finding| finding.status == FindingStatus::Advice);
        for command in advised.flat_map(|finding| finding.commands) {
            *command.key.split('.').fold(&mut config, |value, name| &mut value[name]) = command.value.into();
        }
    }
    assert!(findings(&disk, &config).iter().all(|finding| finding.status == FindingStatus::Ok));
    assert_eq!(config["agents"]["entries"]["main"]["bootstrapMaxChars"], 8000);
}
