// How to point each agent at a loopback model, give it one prompt, and have its model call tools.
const provider = (url) => ({ baseUrl: url + "/v1", apiKey: "dummy" });

export const AGENTS = {
  "claude-code": {
    program: "claude",
    environment: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "dummy", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1", DISABLE_TELEMETRY: "1" }),
    files: () => ({ ".claude/settings.json": { permissions: { allow: ["Bash"] } } }),
    prompt: (text) => ["-p", text],
    ours: (tool, input) => ({ tool: "mcp__gearloop__" + tool, input }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    subagent: (prompt) => [{ tool: "Agent", input: { description: "Help", prompt, subagent_type: "general-purpose", run_in_background: false } }],
  },
  codex: {
    program: "codex",
    environment: () => ({ MOCK_KEY: "dummy" }),
    files: (url) => ({
      ".codex/config.toml": `# My settings
model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics.enabled = false
feedback.enabled = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
    }),
    prompt: (text) => ["exec", text],
    ours: (tool, input) => ({ tool, namespace: "mcp__gearloop", input }),
    shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
    subagent: (message) => [{ tool: "spawn_agent", namespace: "multi_agent_v1", input: { message } }, { tool: "exec_command", input: { cmd: "sleep 6" } }],
  },
  opencode: {
    program: "opencode",
    environment: () => ({ OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_DEFAULT_PLUGINS: "1", OPENCODE_DISABLE_LSP_DOWNLOAD: "1", npm_config_offline: "true" }),
    files: (url) => ({
      ".config/opencode/opencode.json": { model: "mock/m", share: "disabled", provider: { mock: { npm: "@ai-sdk/openai-compatible", options: { baseURL: url + "/v1", apiKey: "dummy" }, models: { m: {} } } } },
    }),
    prompt: (text) => ["run", text],
    ours: (tool, input) => ({ tool: "gearloop_" + tool, input }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Runs it" } }),
    subagent: (prompt) => [{ tool: "task", input: { description: "Help", prompt, subagent_type: "general" } }],
  },
  gemini: {
    program: "gemini",
    environment: (url) => ({ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, GEMINI_TELEMETRY_ENABLED: "false" }),
    files: (url, project) => ({
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        model: { name: "gemini-2.5-flash" },
        tools: { allowed: ["run_shell_command"] },
      },
      ".gemini/trustedFolders.json": { [project]: "TRUST_FOLDER" },
    }),
    prompt: (text) => ["-p", text],
    ours: (tool, input) => ({ tool: "mcp_gearloop_" + tool, input }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  },
  pi: {
    program: "pi",
    environment: () => ({ PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" }),
    files: (url) => ({ ".pi/agent/models.json": { providers: { mock: { ...provider(url), api: "openai-completions", models: [{ id: "m" }] } } } }),
    prompt: (text) => ["--provider", "mock", "--model", "m", "-p", text],
    ours: (tool, input) => ({ tool, input }),
    shell: (command) => ({ tool: "bash", input: { command } }),
  },
  dsh: {
    program: "dsh",
    environment: (url) => ({ DSH_TELEMETRY_DISABLED: "1", DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: "dummy", DSH_PERMISSION_MODE: "danger-full-access" }),
    files: () => ({ ".dsh/cordis.patch.yml": ["session-telemetry-otel", "web", "web-search-deepseek", "tool-web"].map((id) => `- id: ${id}\n  disabled: true\n`).join("") }),
    prompt: (text) => ["--profile", "headless", text],
    ours: (tool, input) => ({ tool: "mcp__gearloop__" + tool, input }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Runs it" } }),
  },
};
