import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { compact } from "../js-shim/index.js";

const digest = (seed) => createHash("sha512").update(String(seed)).digest("base64");

/** Sentences in each script, to be combined into sessions. */
const SCRIPTS = {
  English: [
    "Never share the supplier's prices with a customer",
    "the bakery on Mill Road closes early during the school holidays",
    "please compare the three insurance quotes and tell me which covers flooding",
    "our landlord wants the meter readings before the inspection",
    "the delivery van needs new tyres and a service",
    "Priya is organising the volunteers for the winter market",
    "the accountant found a mistake in last quarter's payroll",
  ],
  Portuguese: [
    "Nunca mostre os preços do fornecedor para um cliente",
    "a padaria da esquina fecha mais cedo nas férias escolares",
    "compara as três cotações de seguro e me diz qual cobre enchente",
    "o proprietário quer a leitura do medidor antes da vistoria",
    "a caminhonete de entregas precisa de pneus novos e revisão",
    "a Conceição está organizando os voluntários da feira de inverno",
    "o contador achou um erro na folha de pagamento do último trimestre",
  ],
  Chinese: [
    "以后不要把供应商的报价告诉客户",
    "街角的面包店寒暑假期间提前打烊",
    "帮我比较三份保险方案，看看哪份赔水灾",
    "房东要求验房之前抄好水电表",
    "送货的面包车该换轮胎、做保养了",
    "小薇正在召集冬季市集的志愿者",
    "會計發現上個季度的薪資表有錯誤",
  ],
  Japanese: [
    "仕入れ先の価格はお客様に絶対に伝えないでください",
    "角のパン屋は夏休みの間は早く閉まります",
    "三つの保険の見積もりを比較して、水害の補償を調べて",
    "大家さんが点検の前にメーターの数字を知りたいそうです",
    "配達用のワゴン車はタイヤ交換と整備が必要です",
    "佐藤さんが冬のマーケットのボランティアを募集中",
    "会計士が前の四半期の給与計算に誤りを見つけました",
  ],
  emoji: [
    "party 🎉🎂🥳",
    "family 👩‍👩‍👧‍👦🏡",
    "trip 🇧🇷✈️🧳",
    "garden 🌱🪴🐌",
    "gym 🏋🏽‍♀️💦",
    "lunch 🍜🥟🧋",
    "pets 🦜🐈‍⬛",
  ],
  base64: Array.from({ length: 7 }, (_, seed) => `blob ${digest(seed)}`),
};

function session(sentences) {
  const pick = (n) => sentences[n % sentences.length];
  return Array.from({ length: 120 }, (_, turn) => [
    { role: "user", content: `${pick(turn)}, ${100 + turn * 37} ${pick(turn * 3 + (turn >> 3))}` },
    { role: "assistant", content: `${pick(turn * 5 + 1)}, ${900 + turn * 53}.` },
  ]).flat();
}

for (const [script, sentences] of Object.entries(SCRIPTS)) {
  test(`the token estimate is never 15% under the truth: ${script}`, () => {
    const content = sentences.join("\n").repeat(10);
    const { tokensBefore } = compact([{ role: "user", content }]).figures;
    assert.ok(tokensBefore >= 0.85 * countTokens(content), `${tokensBefore} for ${countTokens(content)}`);
  });

  test(`an index is at most 10% over its budget and splits no character: ${script}`, () => {
    for (const budget of [150, 300, 860, 2000]) {
      const { text } = compact(session(sentences), { budget });
      assert.ok(countTokens(text) <= 1.1 * budget, `${countTokens(text)} tokens for ${budget}`);
      assert.ok(text.isWellFormed() && !text.includes("\ufffd"));
    }
  });
}

test("the addition to the system prompt is at most 150 tokens", () => {
  const prompt = readFileSync(new URL("../plugin-manifest/system-prompt.md", import.meta.url), "utf8");
  assert.ok(countTokens(prompt) <= 150, `${countTokens(prompt)} tokens`);
});
