// Turns the templates, style sheets and scripts, which are laid out for people, into the compact
// text that is rendered or served.
//
// A front end has a folder of its own, such as "fcgi", with the same subfolders as lib/web:
// templates/, styles/ and scripts/. It embeds the files of both folders in its program.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace flr::web {

// Threads: any. Asking for a file that does not exist is a bug, and throws std::logic_error.
class Assets {
 public:
  // Content by path in the source tree, as embedded_files() returns it.
  using Files = std::map<std::string_view, std::string_view>;
  using Names = std::initializer_list<std::string_view>;

  // `files` must outlive this object. A file in the front end's `folder` is used in preference to
  // the file of the same name in lib/web.
  Assets(const Files& files, std::string folder);

  // Returns templates/NAME.html, with each {{>PART}} replaced by templates/parts/PART.html.
  //
  // Indentation, blank lines and {{! comments }} are removed. So is the line break after a section
  // tag that has a line to itself. Every other line break stays, and the browser shows it as a
  // space. So keep on one line what must touch, and all the content of a <pre> or <textarea>.
  [[nodiscard]] std::string template_text(std::string_view name) const;

  // Returns one style sheet: all of lib/web's, then styles/NAME.css for each of `own`.
  // Indentation, blank lines and comments are removed.
  [[nodiscard]] std::string style_sheet(Names own) const;

  // Returns one script: all of lib/web's, then scripts/NAME.js for each of `own`.
  // They share one global scope.
  [[nodiscard]] std::string script(Names own) const;

  // A file that the build has bundled from the folders modules/, with the libraries that it uses.
  struct Module {
    std::string_view content_type;
    std::string_view compressed;
    std::map<std::string, std::string> headers;  // To serve it with.
  };
  // Returns nullopt if there is none of that name.
  [[nodiscard]] std::optional<Module> module(std::string_view name) const;

 private:
  [[nodiscard]] std::string_view file(std::string_view relative_path) const;
  [[nodiscard]] std::string join(std::string_view subfolder, Names names,
                                 std::string_view extension) const;

  const Files& files_;
  const std::string folder_;
};

}  // namespace flr::web
