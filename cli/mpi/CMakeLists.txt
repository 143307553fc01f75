# MPI is a module that leysim loads only under mpirun, so a plain run neither needs nor loads it.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
find_package(Boost CONFIG QUIET COMPONENTS mpi serialization)
if(NOT (MPI_FOUND AND TARGET Boost::mpi))
  message(STATUS "Building without MPI: Open MPI or Boost.MPI is not installed")
  return()
endif()

add_library(leysim_mpi MODULE mpi_ranks.cpp)
leysim_configure(leysim_mpi)
set_target_properties(leysim_mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(leysim_mpi PRIVATE Boost::mpi Boost::serialization MPI::MPI_CXX)
add_dependencies(leysim leysim_mpi)
