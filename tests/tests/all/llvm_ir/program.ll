%"a node" = type { i32, ptr }
declare i32 @printf(ptr captures(none), ...)
@format = private constant [4 x i8] c"%d\0A\00"
@started = internal global i32 0
@table = internal constant [2 x [3 x i32]] [[3 x i32] [i32 1, i32 2, i32 3], [3 x i32] [i32 4, i32 5, i32 6]]
@few = internal constant [2 x [2 x i32]] [[2 x i32] zeroinitializer, [2 x i32] [i32 0, i32 9]]
@stored = internal constant [2 x i32] [i32 2, i32 3]
@node = internal global %"a node" { i32 44, ptr getelementptr inbounds ([2 x [3 x i32]], ptr @table, i32 0, i32 1, i32 2) }

define internal void @start() !dbg !3 {
b0:
  store atomic i32 7, ptr @started release, align 4, !dbg !DILocation(line: 23, column: 3, scope: !3)
  ret void, !dbg !DILocation(line: 24, column: 3, scope: !3)
}

define internal void @print(i32 %v0) noinline !dbg !4 {
b0:
  %v2 = call i32 (ptr, ...) @printf(ptr @format, i32 %v0), !dbg !DILocation(line: 3, column: 4, scope: !6)
  ret void, !dbg !DILocation(line: 0, column: 0, scope: !4)
}

define internal void @print_at(ptr %v0) !dbg !7 {
b0:
  %v1 = load i32, ptr %v0, !dbg !DILocation(line: 34, column: 8, scope: !7)
  call void @print(i32 %v1), !dbg !DILocation(line: 35, column: 3, scope: !7)
  ret void, !dbg !DILocation(line: 36, column: 3, scope: !7)
}

define internal fastcc void @choose(i1 %v0) !dbg !8 {
b0:
  %v2 = add nsw i32 10, 10, !dbg !DILocation(line: 42, column: 13, scope: !8)
  br i1 %v0, label %b1, label %b0.1, !dbg !DILocation(line: 43, column: 3, scope: !8)
b0.1:
  br label %b1
b1:
  %v3 = phi i32 [ 10, %b0 ], [ %v2, %b0.1 ], [ %v4, %b2 ]
  call void @print(i32 %v3), !dbg !DILocation(line: 45, column: 3, scope: !8)
  ret void, !dbg !DILocation(line: 46, column: 3, scope: !8)
b2:
  %v4 = phi i32
  br label %b1, !dbg !DILocation(line: 48, column: 3, scope: !8)
}

define i32 @main() !dbg !9 {
b0:
  call void @print_at(ptr @started), !dbg !DILocation(line: 56, column: 3, scope: !9)
  call fastcc void @choose(i1 false), !dbg !DILocation(line: 57, column: 3, scope: !9)
  call fastcc void @choose(i1 true), !dbg !DILocation(line: 58, column: 3, scope: !9)
  %v5 = load %"a node", ptr @node, !dbg !DILocation(line: 60, column: 12, scope: !9)
  %v6 = extractvalue %"a node" %v5, 1, !dbg !DILocation(line: 61, column: 11, scope: !9)
  call void @print_at(ptr %v6), !dbg !DILocation(line: 62, column: 3, scope: !9)
  call void @print_at(ptr @node), !dbg !DILocation(line: 63, column: 3, scope: !9)
  %v8 = getelementptr i32, ptr @few, i32 3, !dbg !DILocation(line: 65, column: 13, scope: !9)
  call void @print_at(ptr %v8), !dbg !DILocation(line: 66, column: 3, scope: !9)
  %v12 = call <2 x i32> @llvm.masked.load(ptr align 4 @stored, <2 x i1> <i1 false, i1 true>, <2 x i32> splat (i32 1)), !dbg !DILocation(line: 70, column: 12, scope: !9)
  %v13 = call i32 @llvm.vector.reduce.add(<2 x i32> %v12), !dbg !DILocation(line: 71, column: 10, scope: !9)
  call void @print(i32 %v13), !dbg !DILocation(line: 72, column: 3, scope: !9)
  %v15 = bitcast float 0x7FF0000020000000 to i32, !dbg !DILocation(line: 74, column: 11, scope: !9)
  call void @print(i32 %v15), !dbg !DILocation(line: 75, column: 3, scope: !9)
  indirectbr ptr blockaddress(@main, %b1), [label %b1], !dbg !DILocation(line: 77, column: 3, scope: !9)
b1:
  %v17 = phi i32 [ zeroinitializer, %b0 ]
  call void @print(i32 %v17), !dbg !DILocation(line: 80, column: 3, scope: !9)
  %v19 = fptosi fp128 0xL00000000000000004001600000000000 to i32, !dbg !DILocation(line: 82, column: 11, scope: !9)
  switch i32 %v17, label %b2 [
    i32 0, label %b1.1
    i32 1, label %b2
  ], !dbg !DILocation(line: 83, column: 3, scope: !9)
b1.1:
  br label %b2
b2:
  %v20 = phi i32 [ zeroinitializer, %b1 ], [ %v19, %b1.1 ], [ zeroinitializer, %b1 ]
  call void @print(i32 %v20), !dbg !DILocation(line: 85, column: 3, scope: !9)
  ret i32 zeroinitializer, !dbg !DILocation(line: 86, column: 3, scope: !9)
}
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!10}
!0 = !DIFile(filename: "program.mlir", directory: "")
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !0, emissionKind: LineTablesOnly)
!2 = !DISubroutineType(types: !{})
!3 = distinct !DISubprogram(name: "start", linkageName: "start", scope: !0, file: !0, line: 20, type: !2, scopeLine: 20, spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !DISubprogram(name: "print", linkageName: "print", scope: !0, file: !0, line: 27, type: !2, scopeLine: 27, spFlags: DISPFlagDefinition, unit: !1)
!5 = !DIFile(filename: "other.c", directory: "")
!6 = !DILexicalBlockFile(scope: !4, file: !5, discriminator: 0)
!7 = distinct !DISubprogram(name: "print_at", linkageName: "print_at", scope: !0, file: !0, line: 33, type: !2, scopeLine: 33, spFlags: DISPFlagDefinition, unit: !1)
!8 = distinct !DISubprogram(name: "choose", linkageName: "choose", scope: !0, file: !0, line: 40, type: !2, scopeLine: 40, spFlags: DISPFlagDefinition, unit: !1)
!9 = distinct !DISubprogram(name: "main", linkageName: "main", scope: !0, file: !0, line: 51, type: !2, scopeLine: 51, spFlags: DISPFlagDefinition, unit: !1)
!10 = !{i32 2, !"Debug Info Version", i32 3}
