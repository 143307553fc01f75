# The build-time half of leysim_embed.
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(file_name ${path} NAME)
  file(READ ${path} text)
  string(APPEND entries "  {\"${file_name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"rules/embedded_file.h\"
namespace leysim {
std::span<const rules::EmbeddedFile> ${NAME}() {
  static constexpr rules::EmbeddedFile files[] = {\n${entries}};
  return files;
}
}
")
