// The declarations that a package's entries export, and all that those mention, without comments or file names.
import ts from 'typescript';

export interface Declarations {
  /** By entry, its exports in order. One that exists only as a type says so. */
  readonly exports: ReadonlyMap<string, readonly string[]>;
  /** In the order of their names. */
  readonly texts: readonly string[];
}

/** `entries` gives the source file of each. */
export function declarationsOf(entries: ReadonlyMap<string, string>, options: ts.CompilerOptions): Declarations {
  const program = declarationProgram([...entries.values()], options);
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const found = new Map<ts.Node, { name: string; text: string }>();
  const resolve = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  function take(symbol: ts.Symbol): void {
    for (const declaration of symbol.declarations ?? []) {
      const file = declaration.getSourceFile();
      const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
      if (statement.parent !== file || file.isDeclarationFile || found.has(statement)) continue;
      const text = tidy(printer.printNode(ts.EmitHint.Unspecified, statement, file));
      found.set(statement, { name: symbol.name, text });
      follow(statement);
    }
  }

  function follow(node: ts.Node): void {
    if (isSealed(node)) return;
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    if (symbol) take(resolve(symbol));
    ts.forEachChild(node, follow);
  }

  function exportsOf(path: string): string[] {
    const file = program.getSourceFile(path);
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${path} is not a module`);
    const symbols = checker.getExportsOfModule(module).toSorted((a, b) => compare(a.name, b.name));
    return symbols.map((symbol) => {
      const target = resolve(symbol);
      if (!target.declarations) throw new Error(`${path} exports ${symbol.name}, which is declared nowhere`);
      take(target);
      const isValue = target.flags & ts.SymbolFlags.Value && !symbol.declarations?.some(ts.isTypeOnlyExportDeclaration);
      return `${isValue ? '' : 'type '}${target.name === symbol.name ? '' : `${target.name} as `}${symbol.name}`;
    });
  }

  const exports = new Map(Array.from(entries, ([entry, path]) => [entry, exportsOf(path)]));
  // The sort is stable, so overloads keep their order, which is part of their meaning.
  return { exports, texts: [...found.values()].sort((a, b) => compare(a.name, b.name)).map(({ text }) => text) };
}

/** A member under a symbol of the package's own is out of a studio's reach, so what it holds may change. */
function isSealed(node: ts.Node): boolean {
  return ts.isPropertySignature(node) && ts.isComputedPropertyName(node.name) && ts.isIdentifier(node.name.expression);
}

/** The same program, in which each source file is replaced by its declarations, so that inferred types are written out. */
function declarationProgram(roots: readonly string[], given: ts.CompilerOptions): ts.Program {
  const options = { ...given, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const parsed = ts.createProgram(roots, options);
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (path) => parsed.getSourceFile(path);
  // A workspace package is found through node_modules, and is then emitted only if its files are roots.
  const all = parsed.getSourceFiles().flatMap((file) => (file.isDeclarationFile ? [] : file.fileName));
  const sources = ts.createProgram(all, options, host);
  const getSourceFile: typeof host.getSourceFile = (path, language) => {
    const source = sources.getSourceFile(path);
    if (!source || source.isDeclarationFile) return source;
    let text = '';
    const { diagnostics } = sources.emit(source, (_, emitted) => (text = emitted), undefined, true);
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
    return ts.createSourceFile(path, text, language, true);
  };
  return ts.createProgram(roots, options, { ...host, getSourceFile });
}

function tidy(text: string): string {
  return text
    .replace(/^(export )?(declare )?/, '')
    .replace(/import\("(\.|@fraynet\/)[^"]*"\)\./g, '')
    .replace(/^ *(#private|private \w+);\n/gm, '');
}

/** The same in every locale. */
function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
