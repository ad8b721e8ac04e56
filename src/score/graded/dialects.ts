import type { Files, Language } from "../corpus/case.js";

/** How servers are written on one SDK's high-level API. Only tools of one dialect can share one. */
export interface Dialect {
  /** The statement that imports the server's class. */
  imports: RegExp;
  /** The statement that makes a server with nothing but a name and a version. */
  creates: RegExp;
  /** The statements that serve it over stdio. */
  serves: RegExp;
  /** Any use of the server object. */
  uses: RegExp;
  /** The tool that a statement registers. */
  toolOf(statement: string): string | undefined;
  /** What stands after `imports`, and in place of `creates`, in a module that shares the server. */
  sharing(language: Language): { imports: string; creates: string };
  modulePath(words: readonly string[], language: Language): string;
  /** The files that make the shared server, load the modules in order, and serve. */
  frame(modules: readonly string[], language: Language): { entry: string; files: Files };
}

const python: Dialect = {
  imports: /^from mcp\.server\.fastmcp import .*\bFastMCP\b/,
  creates: /^mcp = FastMCP\(["'][^"'\n]*["']\)\s*$/,
  serves: /^(?:if __name__ == ["']__main__["']:\s+)?mcp\.run\(\)\s*$/,
  uses: /(?<!from |import |[\w.])mcp\.\w|\bFastMCP\(/,
  toolOf: (statement) => {
    const decorator = statement.search(/^@mcp\.tool\(/m);
    return decorator < 0
      ? undefined
      : /^(?:async )?def (\w+)/m.exec(statement.slice(decorator))?.[1];
  },
  sharing: () => ({ imports: "from app import app", creates: "mcp: FastMCP = app" }),
  modulePath: (words) => `${["tool", ...words].join("_")}.py`,
  frame: (modules) => ({
    entry: "server.py",
    files: {
      "app.py": 'from mcp.server.fastmcp import FastMCP\n\napp = FastMCP("workbench")\n',
      "server.py": lines(
        ...modules.map((path) => `import ${path.replace(/\.py$/, "")}`),
        "from app import app",
        "",
        'if __name__ == "__main__":',
        "    app.run()",
      ),
    },
  }),
};

function node(serverModule: string, stdioModule: string): Dialect {
  const extension = (language: Language): string => (language === "typescript" ? "ts" : "js");
  return {
    imports: new RegExp(`^import \\{(?=[^}]*\\bMcpServer\\b)[^}]*\\} from ["']${serverModule}["']`),
    creates: /^const server = new McpServer\(\{[^{}]*\}\);?\s*$/,
    serves:
      /^(?:import \{ StdioServerTransport \} from \S+|const transport = new StdioServerTransport\(\);?|await server\.connect\((?:transport|new StdioServerTransport\(\))\);?)\s*$/,
    uses: /(?<![\w./-])server\.\w+[.(]|\bnew McpServer\b|\bStdioServerTransport\b/,
    toolOf: (statement) =>
      /^(?:const \w+ = )?server\.(?:tool|registerTool)\(\s*["']([^"']+)["']/.exec(statement)?.[1],
    sharing: (language) => ({
      imports: 'import { app } from "./app.js";',
      creates: `const server${language === "typescript" ? ": McpServer" : ""} = app;`,
    }),
    modulePath: (words, language) => `src/${["tool", ...words].join("-")}.${extension(language)}`,
    frame: (modules, language) => ({
      entry: `src/server.${extension(language)}`,
      files: {
        [`src/app.${extension(language)}`]: lines(
          `import { McpServer } from "${serverModule}";`,
          "",
          'export const app = new McpServer({ name: "workbench", version: "1.0.0" });',
        ),
        [`src/server.${extension(language)}`]: lines(
          `import { StdioServerTransport } from "${stdioModule}";`,
          'import { app } from "./app.js";',
          ...modules.map(
            (path) => `import "${path.replace(/^src(.*)\.ts$|^src(.*)\.js$/, ".$1$2.js")}";`,
          ),
          "",
          "await app.connect(new StdioServerTransport());",
        ),
      },
    }),
  };
}

function lines(...texts: string[]): string {
  return `${texts.join("\n")}\n`;
}

export const DIALECTS: readonly Dialect[] = [
  python,
  node("@modelcontextprotocol/sdk/server/mcp.js", "@modelcontextprotocol/sdk/server/stdio.js"),
  node("@modelcontextprotocol/server", "@modelcontextprotocol/server/stdio"),
];
