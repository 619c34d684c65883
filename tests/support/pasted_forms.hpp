// What chat programs and browsers put around an address or an invite, as format strings.
#pragma once

#include <array>

namespace shrapnel::test {

constexpr auto pasted_forms = std::to_array<const char*>({"{}",
                                                          " {}\r\n",
                                                          "{}/",
                                                          "<{}/>.",
                                                          "({})",
                                                          "[{}]",
                                                          "\"{}\"",
                                                          "'{}',",
                                                          "```\n{}\n```",
                                                          "“{}”",
                                                          "「{}」。",
                                                          "**{}**",
                                                          "_{}_",
                                                          "||{}||",
                                                          "> {}",
                                                          "- {}",
                                                          "{}!",
                                                          "{}?",
                                                          "{}…",
                                                          "{}:",
                                                          "[join us?]({})",
                                                          "[{0}](<{0}/>)",
                                                          "<{}|our server>",
                                                          "{}/?utm_source=chat",
                                                          "{}#top",
                                                          "\u202a{}\u202c",
                                                          "<{}>",
                                                          "{{{}}}",
                                                          "`{}`",
                                                          "„{}“",
                                                          "« {} »",
                                                          "（{}）",
                                                          "{});",
                                                          "[join us]({})",
                                                          "{}/#top",
                                                          "\ufeff{}\u2060\u3000"});

}  // namespace shrapnel::test
