declare module "openclaw/plugin-sdk/core" {
  export function buildMemorySystemPromptAddition(params: {
    availableTools: Set<string>;
    citationsMode?: string;
    agentSessionKey?: string;
    agentId?: string;
    sandboxed?: boolean;
  }): string | undefined;
  export function delegateCompactionToRuntime(
    params: import("./openclaw.d.ts").CompactParams,
  ): Promise<import("./openclaw.d.ts").CompactResult>;
}

declare module "openclaw/plugin-sdk/agent-sessions" {
  export class SessionManager {
    static openBoundedAsync(
      target: object,
      limits: { maxBytes: number; maxEvents: number; onTruncated(): void },
    ): Promise<SessionManager>;
    getBranch(): { message?: { role: string } }[];
    appendCompaction(
      summary: string,
      firstKeptId: string,
      tokensBefore: number,
      details: unknown,
      fromHook: boolean,
    ): string;
  }
}

declare module "openclaw/plugin-sdk/session-transcript-runtime" {
  export function readSessionTranscriptRawDelta(
    params: object & { cursor?: string; maxBytes?: number; maxEvents?: number },
  ): Promise<
    | { kind: "missing" }
    | { kind: "reset"; cursor: string }
    | { kind: "page"; cursor: string; events: { event: unknown }[]; hasMore: boolean; requiredBytes?: number }
  >;
}

declare module "openclaw/plugin-sdk/gateway-runtime" {
  export function callGatewayFromCli(method: string, options: object): Promise<unknown>;
}

declare module "openclaw/plugin-sdk/command-auth-native" {
  type SessionEntry = import("./openclaw.d.ts").SessionEntry;
  export function resolveStoredModelOverride(params: {
    sessionEntry?: SessionEntry;
    sessionKey: string;
    parentSessionKey?: string;
    loadSessionEntry(sessionKey: string): SessionEntry | undefined;
    defaultProvider: string;
  }): { provider?: string; model: string } | null;
  export function resolveEffectiveAgentRuntime(params: {
    cfg: import("./openclaw.d.ts").Config;
    provider: string;
    modelId: string;
    agentId?: string;
    sessionKey: string;
    sessionEntry?: SessionEntry;
  }): string;
  export function resolveCommandAuthorization(params: {
    ctx: Record<string, string | undefined>;
    cfg: import("./openclaw.d.ts").Config;
    commandAuthorized: boolean;
  }): { senderIsOwner: boolean };
}

declare module "openclaw/plugin-sdk/agent-scope-runtime" {
  export function listAgentIds(config: import("./openclaw.d.ts").Config): string[];
  export function tryResolveDefaultAgentId(config: import("./openclaw.d.ts").Config): string | undefined;
}

declare module "openclaw/plugin-sdk/cron-store-runtime" {
  export function resolveCronStorePath(): string;
  export function loadCronStore(path: string): Promise<{ jobs: { id: string; sessionKey?: string }[] }>;
}

declare module "openclaw/plugin-sdk/plugin-runtime" {
  export function getPluginRuntimeGatewayRequestScope(): { revalidate?(): Promise<void> } | undefined;
}

declare module "openclaw/plugin-sdk/agent-harness" {
  export function createOpenClawCodingTools(options: {
    workspaceDir: string;
    senderIsOwner: boolean;
    toolConstructionPlan: Record<string, boolean>;
  }): { name: string; execute(callId: string, args: object): Promise<unknown> }[];
}
