#include "lib/web/assets.h"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "lib/base/bytes.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

constexpr std::string_view kSharedFolder = "lib/web";

// Replaces each stretch from `open` to `close` with what `replace` makes of the text between them.
template <typename Replace>
std::string replace_between(std::string_view text, std::string_view open, std::string_view close,
                            Replace replace) {
  std::string result;
  for (std::size_t start = 0; (start = text.find(open)) != std::string_view::npos;) {
    const std::size_t inner = start + open.size();
    const std::size_t end = text.find(close, inner);
    if (end == std::string_view::npos) {
      throw std::logic_error(fmt::format("'{}' is never closed", open));
    }
    result += text.substr(0, start);
    result += replace(text.substr(inner, end - inner));
    text.remove_prefix(end + close.size());
  }
  result += text;
  return result;
}

std::string without_comments(std::string_view text, std::string_view open, std::string_view close) {
  return replace_between(text, open, close, [](std::string_view /*comment*/) { return ""; });
}

// Whether the line is just {{#NAME}}, {{^NAME}} or {{/NAME}}.
bool is_section_tag(std::string_view line) {
  const bool starts_like_one =
      line.starts_with("{{#") || line.starts_with("{{^") || line.starts_with("{{/");
  return starts_like_one && line.find("}}") == line.size() - 2;
}

std::string without_layout(std::string_view text) {
  std::string result;
  for (const std::string_view indented : split(text, '\n')) {
    const std::string_view line = trim(indented);
    result += line;
    if (!line.empty() && !is_section_tag(line)) {
      result += '\n';
    }
  }
  return result;
}

}  // namespace

Assets::Assets(const Files& files, std::string folder)
    : files_(files), folder_(std::move(folder)) {}

std::string Assets::template_text(std::string_view name) const {
  const std::string_view source = file(fmt::format("templates/{}.html", name));
  const std::string text = without_layout(without_comments(source, "{{!", "}}"));

  // Parts are inserted here, once, because the Mustache library would parse them at every use.
  return replace_between(text, "{{>", "}}", [this](std::string_view part) {
    return std::string(trim(template_text(fmt::format("parts/{}", part))));
  });
}

std::string Assets::style_sheet(Names own) const {
  // The order matters: of two rules that are equally specific, the later one wins.
  const std::string shared =
      join("styles",
           {"colours", "elements", "frame", "layout", "widgets", "lists", "charts", "boxes",
            "prose", "code", "diff", "viewers", "tables", "thumbnails"},
           "css");
  return without_layout(without_comments(shared + join("styles", own, "css"), "/*", "*/"));
}

std::string Assets::script(Names own) const {
  return join("scripts", {"dom", "shortcuts", "viewer"}, "js") + join("scripts", own, "js");
}

std::optional<Assets::Module> Assets::module(std::string_view name) const {
  const auto found = files_.find(fmt::format("modules/{}.gz", name));
  if (found == files_.end()) {
    return std::nullopt;
  }
  // A gzip file ends with the checksum and the size of its content.
  const std::string_view bytes = found->second;
  return Module{
      name.ends_with(".wasm") ? "application/wasm" : "text/javascript; charset=utf-8",
      bytes,
      {{"Content-Encoding", "gzip"},
       {"ETag", '"' + to_hex(bytes.substr(bytes.size() - 8)) + '"'},
       // A worker has the policy of its script, and a page's own policy allows no WebAssembly.
       {"Content-Security-Policy",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"}}};
}

std::string_view Assets::file(std::string_view relative_path) const {
  for (const std::string_view folder : {std::string_view(folder_), kSharedFolder}) {
    const auto found = files_.find(fmt::format("{}/{}", folder, relative_path));
    if (found != files_.end()) {
      return found->second;
    }
  }
  throw std::logic_error(fmt::format("{} is not embedded in this program", relative_path));
}

std::string Assets::join(std::string_view subfolder, Names names,
                         std::string_view extension) const {
  std::string joined;
  for (const std::string_view name : names) {
    joined += file(fmt::format("{}/{}.{}", subfolder, name, extension));
  }
  return joined;
}

}  // namespace flr::web
