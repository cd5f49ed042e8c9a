#include "lib/web/keywords.h"

#include <map>

#include "lib/base/text.h"

namespace flr::web {
namespace {

constexpr std::string_view kCAndCppWords =
    "auto bool break case char const continue default do double else enum extern false float "
    "for goto if inline int long register return short signed sizeof static struct switch true "
    "typedef union unsigned void volatile while";

constexpr std::string_view kCWords =
    "restrict _Alignas _Alignof _Atomic _Bool _Complex _Generic _Noreturn _Static_assert "
    "_Thread_local alignas alignof constexpr nullptr static_assert thread_local typeof";

constexpr std::string_view kCppWords =
    "alignas alignof and asm catch char8_t char16_t char32_t class co_await co_return co_yield "
    "concept const_cast consteval constexpr constinit decltype delete dynamic_cast explicit "
    "export final friend mutable namespace new noexcept not nullptr operator or override "
    "private protected public reinterpret_cast requires static_assert static_cast template this "
    "thread_local throw try typeid typename using virtual wchar_t xor";

constexpr std::string_view kGlslWords =
    "attribute bool break buffer bvec2 bvec3 bvec4 case const continue default discard do "
    "double else false flat float for highp if in inout int invariant ivec2 ivec3 ivec4 layout "
    "lowp mat2 mat3 mat4 mediump out precision return sampler2D sampler3D samplerCube shared "
    "smooth struct switch true uint uniform uvec2 uvec3 uvec4 varying vec2 vec3 vec4 void while";

constexpr std::string_view kHlslWords =
    "bool break case cbuffer const continue default discard do double else extern false float "
    "float2 float3 float3x3 float4 float4x4 for groupshared half half2 half3 half4 if in inline "
    "inout int int2 int3 int4 matrix namespace out register return sampler SamplerState static "
    "struct switch Texture2D Texture3D TextureCube true typedef uint uint2 uint3 uint4 uniform "
    "vector void while";

constexpr std::string_view kJavaScriptWords =
    "async await break case catch class const continue debugger default delete do else export "
    "extends false finally for function if import in instanceof let new null of return static "
    "super switch this throw true try typeof undefined var void while with yield";

constexpr std::string_view kCSharpWords =
    "abstract as async await base bool break byte case catch char checked class const continue "
    "decimal default delegate do double else enum event explicit extern false finally fixed "
    "float for foreach goto if implicit in int interface internal is lock long namespace new "
    "null object operator out override params partial private protected public readonly ref "
    "return sbyte sealed short sizeof stackalloc static string struct switch this throw true "
    "try typeof uint ulong unchecked unsafe ushort using var virtual void volatile while yield";

constexpr std::string_view kJavaWords =
    "abstract assert boolean break byte case catch char class continue default do double else "
    "enum extends false final finally float for if implements import instanceof int interface "
    "long native new null package private protected public return short static strictfp super "
    "switch synchronized this throw throws transient true try var void volatile while";

constexpr std::string_view kGoWords =
    "break case chan const continue default defer else fallthrough false for func go goto if "
    "import interface iota map nil package range return select struct switch true type var";

constexpr std::string_view kRustWords =
    "as async await break const continue crate dyn else enum extern false fn for if impl in let "
    "loop match mod move mut pub ref return self Self static struct super trait true type "
    "unsafe use where while";

constexpr std::string_view kKotlinWords =
    "abstract as break catch class companion const constructor continue do else enum false "
    "finally for fun if import in interface internal is lateinit null object override package "
    "private protected public return sealed super suspend this throw true try typealias val var "
    "when while";

constexpr std::string_view kSwiftWords =
    "as associatedtype async await break case catch class continue default defer deinit do else "
    "enum extension fallthrough false fileprivate for func guard if import in init inout "
    "internal is let mutating nil operator override private protocol public repeat rethrows "
    "return self Self static struct subscript super switch throw throws true try typealias var "
    "where while";

constexpr std::string_view kPythonWords =
    "and as assert async await break class continue def del elif else except False finally for "
    "from global if import in is lambda None nonlocal not or pass raise return True try while "
    "with yield";

constexpr std::string_view kGdScriptWords =
    "and as assert await break breakpoint class class_name const continue elif else enum "
    "extends false for func if in is match not null or pass preload return self signal static "
    "super true var void when while yield";

constexpr std::string_view kRubyWords =
    "alias and begin break case class def do else elsif end ensure false for if in module next "
    "nil not or redo rescue retry return self super then true undef unless until when while "
    "yield";

constexpr std::string_view kShellWords =
    "case do done elif else esac export fi for function if in local readonly return select then "
    "until while";

constexpr std::string_view kLuaWords =
    "and break do else elseif end false for function goto if in local nil not or repeat return "
    "then true until while";

constexpr std::string_view kMakeWords =
    "define else endef endif export ifdef ifeq ifndef ifneq include override undefine unexport "
    "vpath";

constexpr std::string_view kCMakeWords =
    "block break continue else elseif endblock endforeach endfunction endif endmacro endwhile "
    "foreach function if macro return while";

constexpr std::string_view kVhdlWords =
    "abs access after alias all and architecture array assert attribute begin block body buffer "
    "case component configuration constant downto else elsif end entity exit file for function "
    "generate generic if impure in inout is library loop map mod nand next nor not null of on "
    "open or others out package port procedure process range record rem report return select "
    "severity signal subtype then to type until use variable wait when while with xnor xor";

constexpr std::string_view kAdaWords =
    "abort abs abstract accept access aliased all and array at begin body case constant declare "
    "delay delta digits do else elsif end entry exception exit for function generic goto if in "
    "interface is limited loop mod new not null of or others out overriding package pragma "
    "private procedure protected raise range record rem renames requeue return reverse select "
    "separate some subtype synchronized tagged task terminate then type until use when while "
    "with xor";

constexpr std::string_view kVerilogWords =
    "always always_comb always_ff always_latch and assign automatic begin bit case casex casez "
    "class default else end endcase endclass endfunction endgenerate endinterface endmodule "
    "endpackage endtask enum for forever function generate genvar if import initial inout input "
    "int integer interface localparam logic module negedge not or output package parameter "
    "posedge real reg repeat return signed struct task typedef while wire xor";

constexpr std::string_view kSqlWords =
    "add all alter and as asc begin between by case check column commit constraint create cross "
    "default delete desc distinct drop else end except exists foreign from full group having if "
    "in index inner insert intersect into is join key left like limit not null offset on or "
    "order outer primary references returning right rollback select set table then trigger "
    "union unique update using values view when where with";

constexpr std::string_view kTypeScriptWords =
    "abstract any as boolean declare enum implements infer interface keyof namespace never "
    "number private protected public readonly satisfies string unknown";

std::unordered_set<std::string_view> word_set(std::initializer_list<std::string_view> lists) {
  std::unordered_set<std::string_view> words;
  for (const std::string_view list : lists) {
    for (const std::string_view word : split(list, ' ')) {
      words.insert(word);
    }
  }
  return words;
}

}  // namespace

const std::unordered_set<std::string_view>& keywords_of(std::string_view language) {
  static const std::map<std::string_view, std::unordered_set<std::string_view>> by_language = {
      {"c", word_set({kCAndCppWords, kCWords})},
      {"cpp", word_set({kCAndCppWords, kCppWords})},
      {"glsl", word_set({kGlslWords})},
      {"hlsl", word_set({kHlslWords})},
      {"javascript", word_set({kJavaScriptWords})},
      {"csharp", word_set({kCSharpWords})},
      {"java", word_set({kJavaWords})},
      {"go", word_set({kGoWords})},
      {"rust", word_set({kRustWords})},
      {"kotlin", word_set({kKotlinWords})},
      {"swift", word_set({kSwiftWords})},
      {"python", word_set({kPythonWords})},
      {"gdscript", word_set({kGdScriptWords})},
      {"ruby", word_set({kRubyWords})},
      {"shell", word_set({kShellWords})},
      {"lua", word_set({kLuaWords})},
      {"make", word_set({kMakeWords})},
      {"cmake", word_set({kCMakeWords})},
      {"vhdl", word_set({kVhdlWords})},
      {"ada", word_set({kAdaWords})},
      {"verilog", word_set({kVerilogWords})},
      {"sql", word_set({kSqlWords})},
      {"typescript", word_set({kJavaScriptWords, kTypeScriptWords})},
      {"tsx", word_set({kJavaScriptWords, kTypeScriptWords})},
  };
  static const std::unordered_set<std::string_view> none;
  const auto found = by_language.find(language);
  return found == by_language.end() ? none : found->second;
}

}  // namespace flr::web
