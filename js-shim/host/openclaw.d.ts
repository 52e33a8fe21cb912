/** The parts of OpenClaw's plugin API that the shim uses. The host ships no types for some of them. */

export interface SessionTarget {
  agentId?: string;
  sessionId: string;
  sessionKey: string;
  storePath?: string;
}

/** What a hook, a tool or an engine method is told of its session. */
export interface SessionContext {
  sessionKey?: string;
  sessionId?: string;
  agentId?: string;
  sessionTarget?: SessionTarget;
}

export interface Message {
  role: string;
  content?: unknown;
  [field: string]: unknown;
}

export interface AssembleParams extends SessionContext {
  messages: Message[];
  availableTools?: Set<string>;
  citationsMode?: string;
}

export interface CompactParams extends SessionContext {
  customInstructions?: string;
  runtimeContext?: { trigger?: string };
}

export interface CompactResult {
  ok: boolean;
  compacted: boolean;
  reason?: string;
  result?: { tokensBefore: number; tokensAfter?: number };
}

export interface ToolSpec {
  name: string;
  label: string;
  description: string;
  parameters: object;
}

export interface Tool extends ToolSpec {
  catalogMode: "direct-only";
  execute(
    callId: string,
    args: unknown,
  ): Promise<{ content: { type: "text"; text: string }[]; details: object }>;
}

export interface Config {
  commands?: { ownerAllowFrom?: unknown };
  channels?: Record<string, { allowFrom?: unknown } | undefined>;
}

export interface PluginApi {
  config: Config;
  pluginConfig?: unknown;
  logger: Record<"info" | "warn", (message: string) => void>;
  runtime: { state: { resolveStateDir(): string } };
  registerContextEngine(id: string, factory: () => object): void;
  registerTool(factory: (context: SessionContext) => Tool, options: { name: string }): void;
  on(
    hook: string,
    handler: (event: SessionContext & { reason?: string }, context: SessionContext) => unknown,
  ): void;
}
