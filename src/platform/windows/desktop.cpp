#include "platform/desktop.hpp"

#include <array>

#include "platform/folders.hpp"
#include "platform/windows/win32.hpp"

namespace shrapnel::platform {
namespace {

// These keys are the user's own, so they need no administrator.
constexpr const char* scheme_key = R"(Software\Classes\shrapnel)";
constexpr const char* command_key = R"(Software\Classes\shrapnel\shell\open\command)";

std::string link_command() {
    return fmt::format(R"("{}" {} "%1")", program_path(), open_link_flag);
}

LSTATUS set_registry_text(const char* key, const char* name, const std::string& text) {
    return ::RegSetKeyValueA(HKEY_CURRENT_USER, key, name, REG_SZ, text.c_str(),
                             static_cast<DWORD>(text.size() + 1));
}

LSTATUS add_link_keys() {
    LSTATUS status = set_registry_text(scheme_key, nullptr, "URL:Shrapnel game");
    if (status == ERROR_SUCCESS) status = set_registry_text(scheme_key, "URL Protocol", "");
    if (status == ERROR_SUCCESS) status = set_registry_text(command_key, nullptr, link_command());
    return status;
}

}  // namespace

Result<> set_links_registered(bool registered) {
    const LSTATUS status = registered ? add_link_keys() : ::RegDeleteTreeA(HKEY_CURRENT_USER, scheme_key);
    if (status == ERROR_SUCCESS || (!registered && status == ERROR_FILE_NOT_FOUND)) return {};
    return fail("cannot change the registry: {}", std::system_category().message(static_cast<int>(status)));
}

std::optional<bool> links_are_registered() {
    std::array<char, 4096> command{};
    auto size = static_cast<DWORD>(command.size());
    return ::RegGetValueA(HKEY_CURRENT_USER, command_key, nullptr, RRF_RT_REG_SZ, nullptr, command.data(),
                          &size) == ERROR_SUCCESS &&
           command.data() == link_command();
}

std::string_view firewall_notice() {
    return "If the Windows firewall asks about Shrapnel, allow it on private and public networks, or friends "
           "cannot join.";
}

}  // namespace shrapnel::platform
