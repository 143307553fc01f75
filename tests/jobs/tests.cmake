leysim_test(jobs leysim_analysis)
if(TARGET leysim_mpi)
  target_compile_definitions(test_jobs PRIVATE LEYSIM_HAS_MPI)
endif()
