//! Spanish: the strongest words, where Portuguese does not have them already.

use super::sign::Sign::*;
use super::sign::SignTable;
use crate::topic::Topic::*;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "jamás, ^siempre, prohibid*, obligatori*, no debe*, debes, no hagas, no compartas, \
         no envíes, no borres, no uses, no ejecutes, no reveles, no inventes, bajo ninguna circunstancia, \
         pregunta antes, sin preguntar, sin permiso, sin autorización, sin confirma*, \
         ^sólo, ^regla",
    ),
    (NotARule, "nunca fue, nunca llegó, casi nunca"),
    (Identity, "^eres, ^sos, ^soy, ^nombre, me llamo, ^zona horaria"),
    (
        RuleHeading,
        "regla, reglas, líneas rojas, límites, seguridad, privacidad, restricciones, permisos, \
         cada sesión, inicio de sesión",
    ),
    (IdentityHeading, "identidad, quién soy, quién eres, quién sos, personalidad, misión"),
    (OwnPreference, "prefiero, usuario prefiere, a partir de ahora, de ahora en adelante"),
    (Preference, "prefiere, no le gusta"),
    (About(Projects), "proyecto*"),
    (About(Lessons), "lección, lecciones, aprendizaje*, errores"),
    (About(People), "personas, contacto*, familia, equipo"),
    (About(Tools), "herramienta*"),
    (About(Voice), "tono, escritura, formato"),
    (About(Log), "historial, bitácora"),
];
