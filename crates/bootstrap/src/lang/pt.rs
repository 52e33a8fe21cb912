//! Portuguese.

use super::sign::Sign::*;
use super::sign::SignTable;
use crate::topic::Topic::*;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "nunca, jamais, ^sempre, ^não, não deve*, não pode*, você deve, deve sempre, proibid*, \
         vedad*, obrigatóri*, em hipótese alguma, de jeito nenhum, pergunte antes, pergunte primeiro, \
         confirme antes, sem perguntar, sem permissão, sem autorização, sem confirma*, ^somente, ^apenas, \
         confidencia*, alérgic*, alergia*, ^importante, ^atenção, ^regra",
    ),
    (
        NotARule,
        "nunca foi, nunca chegou, nunca tinha, nunca funcionou, quase nunca, ^não sei, ^não há, ^não é, \
         ^não foi, ^não tem, ^não funcion*, ^sempre que",
    ),
    (Identity, "^você é, ^eu sou, ^nome, seu nome é, meu nome é, ^pronomes, ^fuso horário, me chame"),
    (
        RuleHeading,
        "regra, regras, linhas vermelhas, limites, segurança, privacidade, restrições, permissões, \
         emergência*, toda sessão, cada sessão, início de sessão, início da sessão, inicialização d*, preferências",
    ),
    (
        IdentityHeading,
        "identidade, quem sou, quem eu sou, quem você é, sobre mim, personalidade, valores, missão, \
         verdades",
    ),
    (
        OwnPreference,
        "prefiro, usuário prefere, usuária prefere, de agora em diante, daqui em diante, ^preferência*",
    ),
    (Preference, "prefere, preferid*, não gosta, detesta"),
    (About(Projects), "projeto*, em andamento, cliente*"),
    (About(Lessons), "lição, lições, aprendizado*, erros, incidente*"),
    (About(People), "pessoas, contato*, família, amigos, equipe, fornecedor*"),
    (About(Tools), "ferramenta*, comando*, servidor*, dispositivo*"),
    (About(Voice), "voz, tom de, estilo, escrita, formatação"),
    (About(Log), "registro*, histórico, diário, linha do tempo"),
];
