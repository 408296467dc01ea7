"""Lists ready-made profiles for the common model providers."""

from playground.models.profile import Profile

_CHAT = "openai-completions"

# No model names: they age within months, and each server lists its own.
PRESETS = (
    Profile("OpenAI", _CHAT, "https://api.openai.com/v1", key_env="OPENAI_API_KEY"),
    Profile(
        "OpenAI Responses",
        "openai-responses",
        "https://api.openai.com/v1",
        key_env="OPENAI_API_KEY",
    ),
    Profile(
        "Anthropic",
        "anthropic-messages",
        "https://api.anthropic.com/v1",
        key_env="ANTHROPIC_API_KEY",
    ),
    Profile(
        "Gemini",
        "gemini",
        "https://generativelanguage.googleapis.com/v1beta",
        key_env="GEMINI_API_KEY",
    ),
    Profile("DeepSeek", _CHAT, "https://api.deepseek.com/v1", key_env="DEEPSEEK_API_KEY"),
    Profile(
        "Qwen",
        _CHAT,
        "https://dashscope.aliyuncs.com/compatible-mode/v1",
        key_env="DASHSCOPE_API_KEY",
    ),
    Profile("OpenRouter", _CHAT, "https://openrouter.ai/api/v1", key_env="OPENROUTER_API_KEY"),
    Profile(
        "Azure OpenAI",
        _CHAT,
        "https://YOUR_RESOURCE.openai.azure.com/openai/v1",
        key_env="AZURE_OPENAI_API_KEY",
    ),
    Profile("Ollama", "ollama", "http://localhost:11434"),
    Profile("llama.cpp", _CHAT, "http://127.0.0.1:9931/v1"),
    Profile("LM Studio", _CHAT, "http://localhost:1234/v1"),
    Profile("vLLM", _CHAT, "http://localhost:8000/v1"),
    Profile("JeecgBoot", "jeecgboot", "http://localhost:8080/jeecg-boot"),
    Profile("Dify", "dify", "https://api.dify.ai/v1", key_env="DIFY_API_KEY"),
    Profile("Coze", "coze", "https://api.coze.com", key_env="COZE_API_TOKEN"),
    Profile("Coze 扣子", "coze", "https://api.coze.cn", key_env="COZE_API_TOKEN"),
)


def key_env_for(profile: Profile) -> str:
    """Returns the usual key variable of the provider at the profile's URL, or "" if unknown."""
    origin = profile.address.origin
    return next((preset.key_env for preset in PRESETS if preset.address.origin == origin), "")
