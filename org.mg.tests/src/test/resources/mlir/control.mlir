// Branches and loops of scf, as a person writes them.
!v = tensor<3xf64>
!any = tensor<?xf64>

func.func private @printMemrefF64(tensor<*xf64> {bufferization.access = "read"})

func.func private @show(%a: !any) {
  %unranked = tensor.cast %a : !any to tensor<*xf64>
  call @printMemrefF64(%unranked) : (tensor<*xf64>) -> ()
  return
}

func.func private @show_number(%x: f64) {
  %empty = tensor.empty() : tensor<1xf64>
  %filled = linalg.fill ins(%x : f64) outs(%empty : tensor<1xf64>) -> tensor<1xf64>
  %any = tensor.cast %filled : tensor<1xf64> to !any
  call @show(%any) : (!any) -> ()
  return
}

func.func private @show_integer(%n: i64) {
  %x = arith.sitofp %n : i64 to f64
  call @show_number(%x) : (f64) -> ()
  return
}

// The steps of Collatz's sequence, and whether it passed 100.
func.func private @collatz(%start: i32) -> (index, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %hundred = arith.constant 100 : i32
  %false = arith.constant false
  %last:3 = scf.while (%n = %start, %steps = %c0, %high = %false) : (i32, index, i1) -> (i32, index, i1) {
    %more = arith.cmpi ne, %n, %one : i32
    scf.condition(%more) %n, %steps, %high : i32, index, i1
  } do {
  ^bb0(%n: i32, %steps: index, %high: i1):
    %rest = arith.remsi %n, %two : i32
    %even = arith.cmpi eq, %rest, %zero : i32
    %next = scf.if %even -> i32 {
      %half = arith.divsi %n, %two : i32
      scf.yield %half : i32
    } else {
      %triple = arith.muli %n, %three : i32
      %odd = arith.addi %triple, %one : i32
      scf.yield %odd : i32
    }
    %above = arith.cmpi sgt, %next, %hundred : i32
    %ever = arith.ori %high, %above : i1
    %counted = arith.addi %steps, %c1 : index
    scf.yield %next, %counted, %ever : i32, index, i1
  }
  return %last#1, %last#2 : index, i1
}

// How long its result is depends on the branch.
func.func private @part(%a: !v, %whole: i1) -> !any {
  %chosen = scf.if %whole -> (!any) {
    %all = tensor.cast %a : !v to !any
    scf.yield %all : !any
  } else {
    %ends = tensor.extract_slice %a[2] [2] [-2] : !v to tensor<2xf64>
    %some = tensor.cast %ends : tensor<2xf64> to !any
    scf.yield %some : !any
  }
  return %chosen : !any
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %false = arith.xori %true, %true : i1
  %zero = arith.constant 0.0 : f64
  %a = arith.constant dense<[1.0, -2.0, 3.0]> : !v

  %start = arith.constant 7 : i32
  %steps, %high = call @collatz(%start) : (i32) -> (index, i1)
  %count = arith.index_cast %steps : index to i64
  call @show_integer(%count) : (i64) -> ()  // prints 16
  %bit = arith.extui %high : i1 to i64
  call @show_integer(%bit) : (i64) -> ()  // prints 0

  %all = call @part(%a, %true) : (!v, i1) -> !any
  %some = call @part(%a, %high) : (!v, i1) -> !any
  call @show(%all) : (!any) -> ()  // prints 1 -2 3
  call @show(%some) : (!any) -> ()  // prints 3 1

  // No else, no results, and no yield. The check that would fail is not reached.
  scf.if %high {
    cf.assert %false, "never"
  }
  %length = tensor.dim %some, %c0 : !any
  %short = arith.cmpi slt, %length, %c3 : index
  scf.if %short {
    func.call @show_number(%zero) : (f64) -> ()  // prints 0
  } else {
  }

  // Work in both regions, which pass different things to each other.
  %limit = arith.constant 20.0 : f64
  %doubled, %top = scf.while (%v = %a) : (!v) -> (!v, f64) {
    %twice = arith.addf %v, %v : !v
    %x = tensor.extract %twice[%c0] : !v
    func.call @show_number(%x) : (f64) -> ()  // prints 2
                                              // prints 6
                                              // prints 14
                                              // prints 30
    %small = arith.cmpf olt, %x, %limit : f64
    scf.condition(%small) %twice, %x : !v, f64
  } do {
  ^bb0(%w: !v, %x: f64):
    %raised = arith.addf %w, %a : !v
    scf.yield %raised : !v
  }
  %result = tensor.cast %doubled : !v to !any
  call @show(%result) : (!any) -> ()  // prints 30 -60 90

  // One that carries nothing, and whose body never runs.
  scf.while : () -> () {
    scf.condition(%high)
  } do {
    func.call @show_number(%top) : (f64) -> ()
    scf.yield
  }

  // A for that carries an index: the place of the least element.
  %place = scf.for %i = %c1 to %c3 step %c1 iter_args(%best = %c0) -> index {
    %x = tensor.extract %a[%i] : !v
    %y = tensor.extract %a[%best] : !v
    %less = arith.cmpf olt, %x, %y : f64
    %better = arith.select %less, %i, %best : index
    scf.yield %better : index
  }
  %least = tensor.extract %a[%place] : !v
  call @show_number(%least) : (f64) -> ()  // prints -2

  // Division goes towards 0, and an i32 wraps around.
  %real = arith.constant -7.9 : f64
  %minus = arith.fptosi %real : f64 to i64
  %two = arith.constant 2 : i64
  %quotient = arith.divsi %minus, %two : i64
  %remainder = arith.remsi %minus, %two : i64
  %smaller = arith.minsi %quotient, %remainder : i64
  call @show_integer(%remainder) : (i64) -> ()  // prints -1
  call @show_integer(%smaller) : (i64) -> ()  // prints -3
  %big = arith.constant 65536 : i32
  %wrapped = scf.for %i = %start to %big step %big iter_args(%n = %big) -> (i32) : i32 {
    %square = arith.muli %n, %n : i32
    %sum = arith.addi %square, %i : i32
    scf.yield %sum : i32
  }
  %low = arith.sitofp %wrapped : i32 to f64
  call @show_number(%low) : (f64) -> ()  // prints 7

  // A branch in a payload, written to every other element.
  %clipped = linalg.map ins(%a : !v) outs(%a : !v) (%x: f64, %unused: f64) {
    %negative = arith.cmpf olt, %x, %zero : f64
    %y = scf.if %negative -> f64 {
      scf.yield %zero : f64
    } else {
      %square = arith.mulf %x, %x : f64
      scf.yield %square : f64
    }
    linalg.yield %y : f64
  }
  %fives = arith.constant dense<5.0> : tensor<6xf64>
  %spread = tensor.insert_slice %clipped into %fives[1] [3] [2] : !v into tensor<6xf64>
  %shown = tensor.cast %spread : tensor<6xf64> to !any
  call @show(%shown) : (!any) -> ()  // prints 5 1 5 0 5 9
  return
}
