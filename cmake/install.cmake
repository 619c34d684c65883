# What `cmake --install` and the Debian package hold. The server-only build makes the package shrapnel-server.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
if(SHRAPNEL_SERVER_ONLY)
  set(CPACK_PACKAGE_NAME shrapnel-server)
  set(other_package shrapnel)
  # The browser client has its own copies of these.
  set(unused_assets REGEX "/assets/(music|sounds|sprites)$" EXCLUDE)
else()
  set(CPACK_PACKAGE_NAME shrapnel)
  set(other_package shrapnel-server)
endif()
set(doc ${data}/doc/${CPACK_PACKAGE_NAME})

# Installs a gzipped copy of a file. Further arguments go to install().
function(install_compressed file destination)
  cmake_path(GET file FILENAME name)
  set(packed ${PROJECT_BINARY_DIR}/packaging/${name}.gz)
  install(CODE "execute_process(COMMAND gzip -9 --no-name --stdout \"${file}\" OUTPUT_FILE \"${packed}\"
                                COMMAND_ERROR_IS_FATAL ANY)" ${ARGN})
  install(FILES ${packed} DESTINATION ${destination} ${ARGN})
endfunction()

# The component `game` is all that the program needs to run. The image has only that.
install(TARGETS shrapnel DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT game)
install(DIRECTORY assets DESTINATION ${data}/shrapnel COMPONENT game PATTERN source EXCLUDE ${unused_assets})
# A server reads only the gzipped copies of the browser client's files.
set(web ${PROJECT_BINARY_DIR}/web)
install(DIRECTORY ${web} DESTINATION ${data}/shrapnel COMPONENT game OPTIONAL FILES_MATCHING PATTERN *.gz)
install(CODE "if(NOT EXISTS \"${web}\")
                message(WARNING \"The browser client is left out. Run scripts/build web first to include it.\")
              endif()" COMPONENT game)

install(DIRECTORY config/ DESTINATION ${doc}/examples)
install(DIRECTORY docs DESTINATION ${doc})
install(FILES README.md DESTINATION ${doc})
install_compressed(${PROJECT_SOURCE_DIR}/packaging/shrapnel.6 ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES packaging/shrapnel.service packaging/shrapnel@.service DESTINATION lib/systemd/system)
if(NOT SHRAPNEL_SERVER_ONLY)
  install(FILES packaging/shrapnel.desktop DESTINATION ${data}/applications)
  install(FILES assets/sprites/icon.png DESTINATION ${data}/icons/hicolor/64x64/apps RENAME shrapnel.png)
endif()

# Only the package has these.
set(package_only COMPONENT package EXCLUDE_FROM_ALL)
install(FILES config/server.cfg DESTINATION /etc/shrapnel ${package_only})
set(notices ${PROJECT_BINARY_DIR}/packaging/licences.txt)
install(CODE "execute_process(COMMAND /usr/bin/python3 -B \"${PROJECT_SOURCE_DIR}/scripts/libraries.py\"
                                      notices ${CPACK_PACKAGE_NAME} \"${notices}\"
                              COMMAND_ERROR_IS_FATAL ANY)" ${package_only})
install_compressed(${notices} ${doc} ${package_only})
# Debian requires a maintainer with an address, and a dated changelog. The project has no address of its own.
set(CPACK_PACKAGE_CONTACT "The Shrapnel maintainers <maintainers@shrapnel.invalid>"
    CACHE STRING "The package's maintainer, as NAME <ADDRESS>")
string(TIMESTAMP release_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(packaging/changelog.in packaging/changelog)
install_compressed(${PROJECT_BINARY_DIR}/packaging/changelog ${doc} ${package_only})

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} shrapnel ALL / ${PROJECT_BINARY_DIR} shrapnel package /)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CHECKSUM SHA256)
if(SHRAPNEL_SERVER_ONLY)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "dedicated server for a fast top-down multiplayer shooter")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The game with no window or sound, for a machine that only hosts. Players join
with the full game or from a browser.")
else()
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fast top-down multiplayer shooter")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Deathmatch, team deathmatch, co-op against waves of enemies, and a ball game.
One program hosts, joins and runs a dedicated server. Friends can also join
from a browser.")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-wqy-microhei)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# The section "games" would need the program in /usr/games, where neither systemd nor root's PATH looks.
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Both packages have the program, the units and the config under the same names.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS ${other_package})
set(CPACK_DEBIAN_PACKAGE_REPLACES ${other_package})
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/conffiles)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
