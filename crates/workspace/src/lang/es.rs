//! Spanish: the strongest words, where Portuguese does not have them already.

use super::Table;

pub(super) const TABLE: Table = Table {
    rule: "jamás, ^siempre, prohibid*, obligatori*, no debe*, debes, debés, no hagas, no compartas, no envíes, \
        no borres, no uses, no ejecutes, no reveles, no inventes, bajo ninguna circunstancia, pregunta antes, \
        preguntá antes, sin preguntar, sin permiso, sin autorización, sin confirma*, ^sólo, ^solo en, ^solo si, \
        ^regla",
    not_a_rule: "nunca fue, nunca llegó, casi nunca",
    identity: "^eres, ^sos, ^soy, ^nombre, me llamo, ^zona horaria",
    rule_heading: "regla, reglas, líneas rojas, límites, seguridad, privacidad, restricciones, permisos, cada sesión, \
        inicio de sesión",
    identity_heading: "identidad, quién soy, quién eres, quién sos, personalidad, misión",
    projects: "proyecto*",
    lessons: "lección, lecciones, aprendizaje*, errores",
    people: "personas, contacto*, familia, equipo",
    tools: "herramienta*",
    voice: "tono, escritura, formato",
    log: "historial, bitácora",
};
