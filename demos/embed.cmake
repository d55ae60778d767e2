# Writes the data that gallery.h declares: cmake -DPAGES=a,b -DOUTPUT=gallery.c -P embed.cmake
#
# The shared style sheet and script are put into each page. They come last in it, so its own lines keep their numbers.
set(folder ${CMAKE_CURRENT_LIST_DIR}/pages)
file(READ ${folder}/gallery.css style)
file(READ ${folder}/gallery.js script)
string(REPLACE "," ";" names ${PAGES})

set(rows "")
foreach(name ${names})
    file(READ ${folder}/${name}.html html)
    string(REGEX MATCH "<title>([^<\"]*)</title>" title "${html}")
    set(title "${CMAKE_MATCH_1}")
    string(REPLACE "<link rel=\"stylesheet\" href=\"gallery.css\">" "<style>\n${style}</style>" html "${html}")
    string(REPLACE "<script src=\"gallery.js\">" "<script>\n${script}" html "${html}")
    string(HEX "${html}" bytes)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND rows "    {\"${name}\", \"${title}\", (const char[]){${bytes} 0}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"gallery.h\"\n\nconst gallery_page gallery_pages[] = {\n${rows}};\n"
                     "const size_t gallery_page_count = sizeof gallery_pages / sizeof *gallery_pages;\n")
