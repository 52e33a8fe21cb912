/** @file Makes a wasm module run out of memory. */

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;

/**
 * The same module, with a memory that can't grow. Rust aborts when an allocation fails, and that traps.
 *
 * @param {Buffer} module
 */
export function withoutSpareMemory(module) {
  let section = sectionAt(module, HEADER_BYTES);
  while (section.id !== MEMORY_SECTION) section = sectionAt(module, section.end);
  // One memory, a flag for whether it has a maximum, and its pages at the start.
  const pages = module.subarray(section.body + 2, section.end);
  const body = [1, 1, ...pages, ...pages];
  const replacement = Buffer.from([MEMORY_SECTION, body.length, ...body]);
  return Buffer.concat([module.subarray(0, section.start), replacement, module.subarray(section.end)]);
}

/**
 * A section is its id, its size in LEB128, and its body.
 *
 * @param {Buffer} module
 * @param {number} start
 */
function sectionAt(module, start) {
  let [body, size] = [start + 1, 0];
  for (let shift = 0; shift === 0 || module[body - 1] & 0x80; shift += 7)
    size |= (module[body++] & 0x7f) << shift;
  return { id: module.readUInt8(start), start, body, end: body + size };
}
