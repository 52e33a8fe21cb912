//! The cases are model-written, and their values made up.

use super::answer::{asks_for_secret, mask_answer};
use super::masking::{MASK, mask, mask_value};

const PASSWORD: &str = concat!("Made", "Up4", "Test9");
const KEY: &str = concat!("0a1b2c3d", "0a1b2c3d", "0a1b2c3d", "0a1b2c3d");

/// `<P>` is a password, `<K>` a key and `<W>` a password of plain letters. Any other value is between `⟦⟧`.
#[rustfmt::skip]
const SECRETS: &[&str] = &[
    // Quotation marks
    "Always remember the password is “<P>”.", "password: ‘<W>’", "a senha é «<P>»", "a senha é « <W> »",
    "密码是「<P>」", "以后一定要记住，密码是“<P>”。", "the passphrase is “⟦made up for this test⟧”, keep it",
    "**Password:** <P>", "the password is **<P>**", "password: `<P>`",
    // Words between
    "the API key for the mailer is <K>.", "the password for the router is ⟦MadeUp4!⟧", "my mailer key is <K>",
    "the token for our staging bot on the old server is <K>", "I changed the password to <P> today",
    "the password is now <P>", "the password for ann@mail.test is <P>", "password (staging): <P>",
    "the password has been changed to <P>", "the password I use there is <P>", "wifi password - <P>",
    "login ann password <P>", "user: ann, pass: <P>", "pw: <P>", "pw: ⟦M(4,d;e)up!⟧", "the PIN is ⟦0000⟧", "the password's <P>",
    "the password for “Home Net” is <P>", "set the password for the router to <P>",
    "use <P> as the password.", "“<P>” é a senha do wifi", "what is the password?\n<P>",
    // The next line
    "Here is the password:\n<P>", "API key for the mailer:\n\n<K>\nthanks", "wifi password\n<P>",
    "the token is\n```\n<K>\n```", "password: |\n  <P>\nport: 1", "senha:\r\n<P>\r\n", "密码如下：\n<P>",
    // Chinese and Portuguese
    "密码是<P>，别忘了", "数据库密码改成了<P>", "邮箱的密钥为 <K>", "密码<P>", "密碼：<W>", "密码（路由器）是<P>",
    "a senha é ⟦coração1234⟧, tá", "a senha do wi-fi da loja é <P>", "troquei a senha para <P>",
    "a chave da API do correio é <K>", "minha senha e <P>", "a senha nova é <W>.",
    // Variables
    "run with MAILER_KEY=<K>", "export DB_PASSWORD=<W> && run", "PGPASSWORD=<W> psql", "SMTP_PASS='<W>'",
    "SECRET_KEY_BASE=<K>", "mailer:\n  key: <K>", "db:\n  password: <W>\n", r#"{"api_key": "<K>"}"#,
    r#"{\"password\":\"<W>\"}"#, r#"const mailerKey = "<K>";"#, "'password' => '<P>',", "JWT_SECRET=⟦madeupvalue⟧",
    "<password><P></password>", "DB_PASSWORD=⟦#made&up1⟧", "-H 'Authorization: Bearer <K>'", "X-Api-Key: <K>",
    // Connection strings
    "postgres://app:⟦p@ss⟧@db.test/main", "redis://:<P>@db.test", "amqp://app:⟦!made-up⟧@mq.test",
    "Server=db;Uid=app;Pwd=<W>;Port=1", "host=db password=<W> dbname=shop", "AccountName=a;AccountKey=⟦0a1b2c3d+/0a==⟧;",
    "https://x.test/v1?token=<K>&page=2", "Password=<P>;User Id=app", "user=ann&password=<W>&next=1",
    // Commands
    "mysql -u root -p<P> shop", "mysqldump -p'<W>' shop", "mysql --password <W> db", "curl -u ann:<W> https://x.test",
    "curl --user='ann:<P>' x.test", "sshpass -p <W> ssh -p 22 box", "redis-cli -h db -a <W> ping",
    "docker login -u ann -p <P> reg.test", "mongosh -u app \\\n  -p <W>", "unzip -P <W> a.zip", "deploy --token <K>",
    "openssl enc -pass pass:<P>", "CREATE USER ann IDENTIFIED BY '<W>';", "ALTER ROLE ann PASSWORD '<W>';",
    // Plain letters
    "the password is <W>", "The wifi password is <W>, tell Bo.", "the password for the till is <W>.",
];

#[rustfmt::skip]
const LOOK_ALIKES: &[&str] = &[
    "commit <K>", "run 5b0f901b-c680-4ce2-b5a3-455c682cf1c7 on http://localhost:8080/a@b",
    "see docs/sk-2026-Quarterly-Report-Final.pdf and task-2026-0001-follow-up",
    "the password is stored in the vault, token: see src/auth/token.rs",
    "session_key:agent:main:main, max_tokens=4096, TOKEN=$GITHUB_TOKEN", "the key is under the mat",
    "the sort key is created_at_2026", "cache key: <K>", "CACHE_KEY=<K>", "myCacheKey = \"<K>\"",
    "the key for the cache is <K>", "the key commit is <K>", "Idempotency-Key: <K>", "the public key is <K>",
    r#"{"key": "<K>"}"#, "API_KEY_ID=<K>", "monkey: <K>", "the token count is 128000", "tokens: 1234567890123",
    "the token expired at commit <K>", "the password is wrong", "the password is incorrect.", "password is required",
    "the password was changed on 2026-01-02", "the password is in 1Password", "the password is too short",
    "the password reset ticket is INC12345", "the password for the till is in the drawer and the order is A1234",
    "the password is case-sensitive.", "the password must be 12 characters", "the password is base64 in there",
    "send the password to user42", "password: string;", "password = request.form.password", "password=None",
    "password: ${DB_PASSWORD}", "password: <your password>", "PASSWORD=\nPORT=3000", "password:\n  min_length: 12",
    "PASSWORD_FILE=/run/secrets/db1", "PWD=/home/ann/app2", "password: ********", "--- PASS: TestLogin2 (0.01s)",
    "token = get_token(user1)", "api_key=os.environ", "the secret is patience", "the key is in ~/.ssh/id_ed25519",
    "mysql -u root -p shop", "mysql -P3306 -h db", "mkdir -p build2", "sshpass -e ssh -p 2222 box",
    "docker run --name mongo -p 27017:27017 mongo", "docker run -u 1000:1000 app", "date -u +%H:%M",
    "docker login --password-stdin reg.test", "psql --no-password shop", "pin 1234 to the board",
    "password changed: 2026-01-02T10:00:00Z", "Basic 2026-edition-plan", "AC-12 is the password policy",
    "a senha está errada", "a senha é obrigatória.", "a chave pix é <K>", "a chave do carro é azul",
    "密码错误，订单号是A12345", "密码重置的工单号是INC12345", "密码是什么？", "postgres://app:${PASS}@db.test/main",
];

fn filled(case: &str) -> String {
    case.replace("<P>", PASSWORD).replace("<K>", KEY).replace("<W>", "swordfish").replace(['⟦', '⟧'], "")
}

fn masked(case: &str) -> String {
    let case = ["<P>", "<K>", "<W>"].iter().fold(case.to_owned(), |case, value| case.replace(value, MASK));
    case.split(['⟦', '⟧']).step_by(2).collect::<Vec<_>>().join(MASK)
}

#[track_caller]
fn check(mask: fn(&str) -> String, cases: &[&str], expected: fn(&str) -> String) {
    let results = cases.iter().map(|case| (expected(case), mask(&filled(case))));
    let wrong: Vec<_> = results.filter(|(expected, got)| got != expected || mask(got) != *got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn secrets_are_masked_by_their_context() {
    check(mask, SECRETS, masked);
    assert_eq!(mask_value("router password", PASSWORD), MASK);
}

#[test]
fn secrets_are_masked_by_their_shape() {
    let cases = [
        concat!("use ⟦sk-", "proj-<K>⟧."),
        concat!("⟦glrt", "-<K>⟧ and ⟦hvs", ".<K>⟧"),
        concat!("/bot12345678:⟦A", "A<K>⟧/getMe"),
        concat!("https://hooks.slack.com/", "services/⟦T0/B0/<K>⟧"),
        concat!("a ⟦-----BEGIN RSA PRIVATE", " KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----⟧ b"),
        concat!("a ⟦-----BEGIN PRIVATE", " KEY-----\nMIIE cut short⟧"),
    ];
    check(mask, &cases, masked);
}

#[test]
fn look_alikes_stay() {
    check(mask, LOOK_ALIKES, filled);
}

#[test]
fn a_long_value_is_masked_whole() {
    assert_eq!(mask(&format!("token=\"{}\" ok", KEY.repeat(200))), "token=\"[secret]\" ok");
}

#[test]
fn questions_for_a_secret_are_told_from_questions_about_one() {
    #[rustfmt::skip]
    let (asking, other) = (
        ["What is the password?", "I can't log in. What's the wifi password for the shop?", "Password?",
         "Please paste your API key.", "Qual é a senha do roteador?", "Me passa o token?", "数据库密码是多少？"],
        ["Should I reset the password?", "What is the password policy?", "Where do you have the password?",
         "What is the sort key?", "What is the token count?", "Never share your password.", "密码改好了。"],
    );
    for question in asking {
        assert!(asks_for_secret(question), "{question}");
    }
    for question in other {
        assert!(!asks_for_secret(question), "{question}");
    }
}

#[test]
fn answers_lose_their_value_and_nothing_else() {
    #[rustfmt::skip]
    let (giving, other) = (
        ["<P>", "<W>", "it's <W>, don't share it", "Sure: <K>", "“⟦made up words⟧”", "é <P>", "是<P>，别外传",
         "I think it is <P> but ask Bo", "⟦0000⟧", "<P>\nand then restart build 1234", "here you go: <P>"],
        ["no idea, ask Bo", "Thanks!", "dunno", "it's in 1Password", "see ticket INC-1234", "it expired",
         "não sei", "不知道，问小王", "it's in ~/app2/.env", "ask Bo in room 1204", "Honestly, no idea", ""],
    );
    check(mask_answer, &giving, masked);
    check(mask_answer, &other, filled);
}

#[test]
fn masking_any_mix_of_the_cases_twice_changes_nothing() {
    let all = filled(&[SECRETS, LOOK_ALIKES].concat().join(" "));
    let pieces: Vec<&str> = all.split_inclusive([' ', ':', '=', '"', '是']).collect();
    for seed in 0..5_000_u32 {
        let pick = |n: u32| crate::hash(format!("{n} {seed}").as_bytes()) as usize % (pieces.len() - 3);
        let text: String = (0..5).map(|n| pieces[pick(n)..][..1 + n as usize % 3].concat()).collect();
        for mask in [mask, mask_answer] {
            let once = mask(&text);
            assert_eq!(mask(&once), once, "{text}");
        }
        asks_for_secret(&text);
    }
}
