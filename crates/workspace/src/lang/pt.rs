//! Portuguese.

use super::Table;

pub(super) const TABLE: Table = Table {
    rule: "nunca, jamais, ^sempre, ^não, ^nao, não deve*, não pode*, você deve, deve sempre, proibid*, vedad*, \
        obrigatóri*, em hipótese alguma, de jeito nenhum, pergunte antes, pergunte primeiro, confirme antes, \
        sem perguntar, sem permissão, sem autorização, sem confirma*, ^somente, ^apenas, confidencia*, alérgic*, \
        alergia*, ^importante, ^atenção, ^regra",
    not_a_rule: "nunca foi, nunca chegou, nunca tinha, nunca funcionou, quase nunca, ^não sei, ^não há, ^não é, \
        ^não foi, ^não tem, ^não funcion*, ^sempre que",
    identity: "^você é, ^eu sou, ^nome, seu nome é, meu nome é, ^pronomes, ^fuso horário, me chame",
    rule_heading: "regra, regras, linhas vermelhas, limites, segurança, privacidade, restrições, permissões, \
        emergência*, toda sessão, cada sessão, início de sessão, início da sessão, inicialização d*",
    identity_heading: "identidade, quem sou, quem eu sou, quem você é, sobre mim, personalidade, valores, missão, \
        verdades",
    projects: "projeto*, em andamento, cliente*",
    lessons: "lição, lições, aprendizado*, erros, incidente*",
    people: "pessoas, contato*, família, amigos, equipe, fornecedor*",
    tools: "ferramenta*, comando*, servidor*, dispositivo*",
    voice: "voz, tom de, estilo, escrita, formatação",
    log: "registro*, histórico, diário, linha do tempo",
};
