// Lists what a package's declarations export, a line for each thing that a program can rely on.

import { join } from "node:path";
import process from "node:process";
import ts from "typescript";

const entry = join(process.argv[2], "dist/index.d.ts");
const program = ts.createProgram([entry], {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  types: [],
});
const checker = program.getTypeChecker();

const module = checker.getSymbolAtLocation(program.getSourceFile(entry));
const exported = checker.getExportsOfModule(module);

const { NoTruncation, InTypeAlias } = ts.TypeFormatFlags;
const spell = (type, isNamed = false) =>
  checker.typeToString(type, undefined, NoTruncation | (isNamed ? InTypeAlias : 0));
const isOwn = (symbol) =>
  symbol.declarations?.some((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()));

/** Each member of a union and each property has its own line, so that more can be added. */
function* lines(type, isNamed = false) {
  if (type.isUnion() && (isNamed || !type.aliasSymbol)) {
    for (const member of type.types) yield* lines(member);
    return;
  }
  const name = (type.aliasSymbol ?? type.symbol)?.name;
  const isListed = !isNamed && exported.some((symbol) => symbol.name === name);
  const properties = type.getProperties().filter(isOwn);
  const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  if (isListed || type.isTypeParameter() || properties.length + signatures.length === 0) {
    yield spell(type, isNamed);
    return;
  }
  const status = type.getProperty("status");
  const variant = status ? `when ${spell(checker.getTypeOfSymbol(status))} ` : "";
  for (const property of properties) {
    for (const line of lines(checker.getTypeOfSymbol(property)))
      yield `${variant}.${property.name} ${line}`;
  }
  for (const signature of signatures) {
    for (const [place, parameter] of signature.parameters.entries()) {
      for (const line of lines(checker.getTypeOfSymbol(parameter))) yield `(${place}) ${line}`;
    }
    yield `returns ${spell(signature.getReturnType())}`;
  }
}

for (const each of exported) {
  const symbol = each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each;
  const types = [
    symbol.flags & ts.SymbolFlags.Type && checker.getDeclaredTypeOfSymbol(symbol),
    symbol.flags & ts.SymbolFlags.Value && checker.getTypeOfSymbol(symbol),
  ];
  for (const type of types.filter(Boolean)) {
    for (const line of lines(type, true)) process.stdout.write(`${each.name}: ${line}\n`);
  }
}
