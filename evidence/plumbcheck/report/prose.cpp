#include "plumbcheck/report/prose.h"

#include <cstdlib>
#include <memory>
#include <vector>

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include "plumbcheck/ledger/citations.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

cmark_node* new_text(const std::string& text, cmark_node_type type = CMARK_NODE_TEXT) {
  cmark_node* node = cmark_node_new(type);
  cmark_node_set_literal(node, text.c_str());
  return node;
}

void link_ids(cmark_node* node, const AddressOf& address_of) {
  std::string rest = cmark_node_get_literal(node);
  for (std::size_t at = find_id(rest); at != std::string::npos; at = find_id(rest)) {
    const std::string id = rest.substr(at, length_of_id(std::string_view(rest).substr(at)));
    cmark_node_insert_before(node, new_text(rest.substr(0, at)));
    cmark_node* words = new_text(id);
    if (const std::string address = address_of(id); address.empty()) {
      cmark_node_insert_before(node, words);
    } else {
      cmark_node* link = cmark_node_new(CMARK_NODE_LINK);
      cmark_node_set_url(link, address.c_str());
      cmark_node_append_child(link, words);
      cmark_node_insert_before(node, link);
    }
    rest.erase(0, at + id.size());
  }
  cmark_node_set_literal(node, rest.c_str());
}

/// EVIDENCE-8
void adapt(cmark_node* node, const AddressOf& address_of) {
  const cmark_node_type type = cmark_node_get_type(node);
  if (type == CMARK_NODE_TEXT) {
    link_ids(node, address_of);
  } else if (type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_HTML_BLOCK) {
    const auto plain = type == CMARK_NODE_HTML_BLOCK ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_TEXT;
    cmark_node_insert_before(node, new_text(cmark_node_get_literal(node), plain));
    cmark_node_free(node);
  } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
    while (cmark_node* child = cmark_node_first_child(node)) cmark_node_insert_before(node, child);
    cmark_node_free(node);
  }
}

/// They are listed first, since the tree may not change under an iterator.
std::vector<cmark_node*> nodes_of(cmark_node* document) {
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document),
                                                                cmark_iter_free);
  std::vector<cmark_node*> nodes;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    if (cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER) {
      nodes.push_back(cmark_iter_get_node(walk.get()));
    }
  }
  return nodes;
}

}  // namespace

std::string render_markdown(std::string_view markdown, const AddressOf& address_of) {
  if (markdown.empty()) return {};
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  const std::string text = text::printable(markdown);
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);
  for (cmark_node* node : nodes_of(document.get())) adapt(node, address_of);
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT,
                        cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  return html.get();
}

}  // namespace plumbline::evidence
