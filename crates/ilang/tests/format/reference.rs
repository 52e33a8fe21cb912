//! The protocol's two reference indexes.

use serde_json::{json, to_value};

use crate::{PROJECT, SESSION, sound};

#[test]
fn session_index_keeps_every_value() {
    let expected = json!({
        "kind": "session",
        "meta": {
            "session_key": "bounty-hunter-2026-05-08",
            "date": "2026-05-08",
            "topic": "操盘手特训营全书重塑",
            "status": "active",
        },
        "goal": { "primary": "完成全书 PDF 输出" },
        "rules": [],
        "decisions": [
            { "id": "D1", "desc": "用 weasyprint 不用 wkhtmltopdf" },
            { "id": "D2", "desc": "中文字体用 Noto Sans CJK" },
        ],
        "state": [
            { "key": "主稿", "value": "已完成", "conf": "high" },
            { "key": "PDF输出", "value": "被 elevated 权限阻塞", "conf": "high" },
        ],
        "done": [],
        "artifacts": [
            { "path": "/root/workspace/特训营.md", "role": "主稿", "status": "final" },
            { "path": "/root/workspace/特训营.print.html", "role": "印刷版", "status": "ready" },
        ],
        "todo": [
            { "prio": "P0", "task": "开通 elevated 权限后安装 PDF 工具链" },
            { "prio": "P1", "task": "生成 PDF 并验证中文显示" },
        ],
        "risks": [{ "level": "high", "desc": "Telegram provider 下 elevated 未生效" }],
        "anchors": [{ "ref": "/root/workspace/特训营.md", "note": "全书终版在这" }],
        "omitted": [],
        "summary": { "one_line": "主稿和HTML都好了，卡在elevated权限出不了PDF" },
    });
    assert_eq!(to_value(sound(SESSION)).unwrap(), expected);
}

#[test]
fn project_index_keeps_every_value() {
    let expected = json!({
        "kind": "project",
        "meta": { "name": "操盘手特训营", "updated": "2026-05-08" },
        "goal": { "primary": "完成全书出版级 PDF" },
        "rules": [],
        "facts": [{ "key": "总字数", "value": "85000" }, { "key": "章节数", "value": "12" }],
        "decisions": [{ "id": "PD1", "desc": "排版用 CSS print media 不用 LaTeX" }],
        "artifacts": [{ "path": "特训营.md", "role": "主稿", "status": "final" }],
        "next": [{ "prio": "P0", "task": "PDF 输出" }],
        "omitted": [],
    });
    assert_eq!(to_value(sound(PROJECT)).unwrap(), expected);
}

#[test]
fn canonical_form_has_one_item_a_line() {
    insta::assert_snapshot!(sound(PROJECT), @r"
    ::PROJECT_INDEX{
    ::META{name:操盘手特训营|updated:2026-05-08}
    ::GOAL{primary:完成全书出版级 PDF}
    ::FACTS{
    ::ITEM{key:总字数|value:85000}
    ::ITEM{key:章节数|value:12}
    }
    ::DECISIONS{
    ::ITEM{id:PD1|desc:排版用 CSS print media 不用 LaTeX}
    }
    ::ARTIFACTS{
    ::FILE{path:特训营.md|role:主稿|status:final}
    }
    ::NEXT{
    ::ITEM{prio:P0|task:PDF 输出}
    }
    }
    ");
}

#[test]
fn neither_needs_a_quote() {
    for text in [SESSION, PROJECT] {
        let printed = sound(text).to_string();
        assert!(!printed.contains('"'), "{printed}");
        assert_eq!(sound(&printed), sound(text));
    }
}
