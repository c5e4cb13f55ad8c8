#!/usr/bin/env bash
# Every program takes --backend opencl, and a CPU's device never passes for a GPU.
# shellcheck source=tests/check.sh
source "$WSM5_SOURCE/tests/check.sh"
rain=$WSM5_DATA/wsm5_in_004
rm -rf "$XDG_CONFIG_HOME" gpu
devices=$(wsm5_driver_chocolate --list-devices --backend opencl) || skip_test "no OpenCL device"
read -r _ _ architecture name < <(grep -E '^opencl +0 ' <<<"$devices")
printf 'one "%s" "%s" wrf4 single\n' "$rain" "$WSM5_DATA/wrf4/wsm5_out_004" >one.txt

names_the_device() {
    grep -qF -- "$name" <<<"$output" || fail "no '$name' in:"$'\n'"$output"
}

echo "The driver gives the CPU's files, with a state that stays on the device."
options=("$rain" --steps 3 --scale prevp=0.5 --set n0r=4e6)
exits_with 0 wsm5_driver_vanilla "${options[@]}" -o cpu --diag cpu_diag --rates cpu_rates
exits_with 0 wsm5_driver_chocolate "${options[@]}" -o out --diag diag --rates rates --backend opencl --block 5x3
says '^back end +opencl, '
says '^block +5x3 '
names_the_device
cmp cpu out
cmp cpu_diag diag
cmp cpu_rates rates
exits_with 3 wsm5_driver_chocolate "$rain" -o gpu --backend opencl --device 99
says 'number 99'

echo "The default block fits a device with small work groups."
POCL_MAX_WORK_GROUP_SIZE=32 exits_with 0 wsm5_driver_chocolate "${options[@]}" -o out --backend opencl
cmp cpu out

echo "The suite takes it too."
exits_with 0 wsm5_runit --suite one.txt --backend opencl --report report.html
says '^one .* identical '
names_the_device

echo "The tuner saves a row, which the benchmark then takes."
exits_with 0 wsm5_tune "$rain" --size 37x2 --scheme wrf4 --backend opencl
says 'bits, 0 did not'
says "^wrf4 .* $architecture "
exits_with 0 wsm5_bench "$rain" --backend opencl --arrays device,page-locked,ordinary --repeats 1
says 'your tuning file|from the make variable'
names_the_device

echo "Without a GPU, only those who ask for the CPU's device get it."
export CUDA_VISIBLE_DEVICES=
if ! wsm5_driver_chocolate --list-devices | grep -E '^opencl +0 ' | grep -q 'a CPU, not a GPU'; then
    echo "This machine has a GPU that cannot be hidden; the rest is for those without."
    exit 0
fi
exits_with 3 wsm5_driver_chocolate "$rain" -o gpu
says 'no GPU can be used'
exits_with 3 wsm5_driver_chocolate <<<"10 $WSM5_DATA/"
exits_with 3 wsm5_tune --no-save
exits_with 0 wsm5_bench --targets --parts kernel
says 'not run'
exits_with 0 wsm5_runit --suite one.txt --report report.html
says '^PASS: 1 case, on the CPU only'
exits_with 0 wsm5_runit --suite one.txt --report report.html --backend opencl
says '^PASS: .*no GPU was run'
exits_with 3 wsm5_runit --suite one.txt --report report.html --backend opencl --require-gpu

echo "A loader that cannot be loaded is named with the system's reason."
mkdir -p broken
echo 'no library' >broken/libOpenCL.so.1
LD_LIBRARY_PATH=broken exits_with 3 wsm5_driver_chocolate "$rain" -o gpu --backend opencl
says 'libOpenCL.so.1: file too short'

echo "Without any driver the cause is named."
hide_gpus
exits_with 3 wsm5_driver_chocolate "$rain" -o gpu --backend opencl
says 'no OpenCL device can be used'
exits_with 3 wsm5_runit --suite one.txt --backend opencl
says 'no OpenCL device can be used'
exits_with 3 wsm5_driver_chocolate --list-devices
[[ ! -e gpu ]] || fail "an output was left"
