/** The parts of OpenClaw's plugin API that the shim uses. The host ships no types for some of them. */

import type { IncomingMessage, ServerResponse } from "node:http";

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
  senderIsOwner?: boolean;
  gatewayClientScopes?: string[];
  senderId?: string;
  channel?: string;
  /** A tool's context has these in place of the last two. */
  requesterSenderId?: string;
  messageChannel?: string;
  tokenBudget?: number;
  availableTools?: Set<string>;
  runtimeContext?: {
    tokenBudget?: number;
    trigger?: string;
    llm?: Llm;
    config?: Config;
    /** With `modelId`, what answered. Only the closing `maintain` has the two. */
    provider?: string;
    modelId?: string;
  };
  runtimeSettings?: {
    executionHost?: { id?: string };
    model?: { provider?: string | null; resolved?: string | null };
  };
}

/** The host's record of a session. */
export interface SessionEntry {
  sessionId?: string;
  parentSessionKey?: string;
  spawnedBy?: string;
  label?: string;
  /** Where it last wrote to. */
  delivery?: { context?: unknown };
  authProfileOverride?: string;
  authProfileOverrideSource?: string;
  agentRuntimeOverride?: string;
}

export interface Llm {
  complete(request: {
    systemPrompt: string;
    messages: { role: "user"; content: string }[];
    model?: string;
    maxTokens: number;
    purpose: string;
    signal: AbortSignal;
  }): Promise<{ text: string; stopReason?: string; usage?: { totalTokens?: number } }>;
}

export interface Message {
  role: string;
  content?: unknown;
  [field: string]: unknown;
}

export interface AssembleParams extends SessionContext {
  messages: Message[];
  prompt?: string;
  citationsMode?: string;
}

export interface CompactParams extends SessionContext {
  customInstructions?: string;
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

/** What a corpus is told of a call to `memory_search` or `memory_get`. */
export interface MemoryCall {
  agentId?: string;
  agentSessionKey?: string;
}

export interface ToolResult {
  content: { type: string; text?: string }[];
}

export interface CommandContext extends SessionContext {
  args?: string;
  from?: string;
  to?: string;
  accountId?: string;
}

export interface ChatCommand {
  name: string;
  description: string;
  acceptsArgs: boolean;
  handler(context: CommandContext): Promise<{ text: string; channelData?: object }>;
}

/** A command of the host's argument parser. */
export interface Program {
  command(name: string): Program;
  description(text: string): Program;
  helpOption(enabled: boolean): Program;
  allowUnknownOption(): Program;
  argument(pattern: string): Program;
  action(run: (args: string[]) => Promise<void>): Program;
}

export interface BootstrapFile {
  name: string;
  path?: string;
  content?: string;
}

export interface BootstrapEvent {
  sessionKey: string;
  context: { agentId?: string; bootstrapFiles: BootstrapFile[] };
}

/** A message that has come in, once the host has described its media. */
export interface Arrival {
  messageId?: string;
  timestamp?: number;
  /** In the channel's envelope. */
  body?: string;
  bodyForAgent?: string;
}

export interface Config {
  agents?: { defaults?: { userTimezone?: string } };
  gateway?: { roles?: unknown };
  memory?: unknown;
  memorySearch?: unknown;
  session?: { groupScope?: string; store?: string };
  bindings?: { session?: { groupScope?: string } }[];
  plugins?: { slots?: unknown; entries?: Record<string, { llm?: unknown } | undefined> };
  tools?: unknown;
  commands?: { ownerAllowFrom?: unknown };
  channels?: Record<
    string,
    { allowFrom?: unknown; historyLimit?: number; dmHistoryLimit?: number } | undefined
  >;
}

export interface PluginApi {
  registrationMode: string;
  pluginConfig?: unknown;
  logger: Record<"info" | "warn", (message: string) => void>;
  runtime: {
    version: string;
    config: { current(): Config };
    state: { resolveStateDir(): string };
    agent: {
      resolveAgentWorkspaceDir(config: Config, agentId: string): string;
      session: {
        getSessionEntry(target: Omit<SessionTarget, "sessionId">): SessionEntry | undefined;
        resolveStorePath(store: string | undefined, scope: { agentId?: string }): string;
        listSessionEntries(scope: { agentId: string; storePath: string }): { sessionKey: string }[];
      };
    };
    sandbox: {
      resolveWorkspaceAuthority(params: { config: Config; agentId?: string; sessionKey: string }): {
        sandboxed: boolean;
      };
    };
    modelConfig: {
      resolveDefaultModelForAgent(params: { cfg: Config; agentId?: string }): {
        provider: string;
        model: string;
      };
    };
  };
  session: {
    controls: { registerControlUiDescriptor(tab: object): void };
    workflow: {
      enqueueNextTurnInjection(injection: {
        sessionKey: string;
        agentId?: string;
        text: string;
        placement: string;
      }): Promise<{ enqueued: boolean }>;
    };
  };
  registerService(service: { id: string; start(): void; stop(): Promise<void> }): void;
  registerHook(
    name: "agent:bootstrap",
    handler: (event: BootstrapEvent) => Promise<void>,
    options: { name: string },
  ): void;
  registerHook(
    name: "message:preprocessed",
    handler: (event: { sessionKey: string; context: Arrival }) => Promise<void> | undefined,
    options: { name: string },
  ): void;
  registerHook(name: "gateway:shutdown", handler: () => Promise<void>, options: { name: string }): void;
  registerHttpRoute(route: {
    path: string;
    auth: "gateway";
    handler(request: IncomingMessage, response: ServerResponse): Promise<boolean>;
  }): void;
  registerCommand(command: ChatCommand): void;
  registerCli(register: (context: { program: Program }) => void, options: object): void;
  registerMemoryCorpusSupplement(corpus: {
    search(call: MemoryCall & { query: string; maxResults?: number }): Promise<object[]>;
    get(call: MemoryCall & { lookup: string; fromLine?: number; lineCount?: number }): Promise<object | null>;
  }): void;
  registerContextEngine(id: string, factory: () => object): void;
  registerTool(factory: (context: SessionContext) => Tool, options: { name: string }): void;
  on(
    hook: "tool_result_persist",
    handler: (
      event: { toolName?: string; message: ToolResult },
      context: SessionContext,
    ) => { message: ToolResult } | undefined,
  ): void;
  on(
    hook: "subagent_ended",
    handler: (
      event: { outcome?: string; error?: string },
      context: { childSessionKey?: string; requesterSessionKey?: string },
    ) => unknown,
  ): void;
  on(
    hook: string,
    handler: (event: SessionContext & { reason?: string }, context: SessionContext) => unknown,
  ): void;
}
