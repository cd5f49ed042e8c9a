#include "fcgi/views/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>
#include <vector>

namespace flr::web {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void turn_into_link(cmark_node* image) {
  cmark_node* link = cmark_node_new(CMARK_NODE_LINK);
  cmark_node_set_url(link, cmark_node_get_url(image));
  while (cmark_node* child = cmark_node_first_child(image)) {
    cmark_node_append_child(link, child);
  }
  cmark_node_replace(image, link);
  cmark_node_free(image);
}

}  // namespace

std::string markdown_html(std::string_view text,
                          const std::function<std::string(const std::string&, bool)>& relocate) {
  [[maybe_unused]] static const bool registered =
      (cmark_gfm_core_extensions_ensure_registered(), true);
  const Owned<cmark_parser> parser(cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  for (const char* extension : {"table", "strikethrough", "tasklist"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  }
  cmark_parser_feed(parser.get(), text.data(), std::min(text.size(), kMaxMarkdownBytes));
  const Owned<cmark_node> document(cmark_parser_finish(parser.get()), cmark_node_free);

  std::vector<cmark_node*> external_images;
  const Owned<cmark_iter> walk(cmark_iter_new(document.get()), cmark_iter_free);
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const char* url = event == CMARK_EVENT_EXIT ? cmark_node_get_url(node) : nullptr;
    if (url == nullptr) {
      continue;
    }
    const std::string address = url;
    const bool is_image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    const bool is_external = address.starts_with("//") || address.find(':') < address.find('/');
    if (is_external && is_image) {
      external_images.push_back(node);
    } else if (!is_external && !address.starts_with('#')) {
      cmark_node_set_url(node, relocate(address, is_image).c_str());
    }
  }
  for (cmark_node* image : external_images) {
    turn_into_link(image);
  }
  const Owned<void> html(cmark_render_html(document.get(), CMARK_OPT_DEFAULT,
                                           cmark_parser_get_syntax_extensions(parser.get())),
                         std::free);
  return static_cast<const char*>(html.get());
}

}  // namespace flr::web
