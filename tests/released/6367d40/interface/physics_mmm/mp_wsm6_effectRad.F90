! Takes the place of physics_mmm/mp_wsm6_effectRad.F90, which would need parts of the original
! mp_wsm6. The radii come from the step itself. See docs/wrf.md.
module mp_wsm6_effectrad
  implicit none
end module mp_wsm6_effectrad
