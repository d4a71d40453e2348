/* A ROM with just enough of Linux to run a static program that only computes and prints. IMAGE names
   the program's bytes, which belong at ADDRESS and begin to run at ENTRY. It runs in ring 0, with
   the first gibibyte mapped to itself, but for its last page, which shows the whole ROM. */
#define WHOLE_ROM 0x3fe00000
#define ROM 0xf0000 /* its last 64 KiB, which hold the code */
#define BREAK 0x800 /* holds the end of the heap */
#define PAGES 0x1000
#define STACK 0x3f0000
#define HEAP 0x2000000
#define HEAP_SIZE 0x100000
#define AT(label) (ROM + label - start)

        .incbin IMAGE
        .org 0x1f0000
        .code16
start:  cli
        xor %ax, %ax
        mov %ax, %ds
        mov %ax, %es
        mov $PAGES, %di                 /* the emulator's memory does not begin as zeros */
        mov $0x3000, %cx
        rep stosb
        movl $PAGES + 0x1003, PAGES
        movl $PAGES + 0x2003, PAGES + 0x1000
        mov $PAGES + 0x2000, %di
        mov $0x83, %eax                 /* a present, writable page of 2 MiB */
1:      mov %eax, (%di)
        add $0x200000, %eax
        add $8, %di
        cmp $PAGES + 0x3000, %di
        jne 1b
        movl $0xffe00083, -8(%di)
        mov $PAGES, %eax
        mov %eax, %cr3
        mov $0x40620, %eax              /* PAE, OSFXSR, OSXMMEXCPT and OSXSAVE */
        mov %eax, %cr4
        mov $0xc0000080, %ecx           /* EFER: long mode and syscall */
        mov $0x101, %eax
        xor %edx, %edx
        wrmsr
        lgdtl %cs:segments_pointer - start
        mov $0x80000023, %eax           /* paging, protection and the FPU */
        mov %eax, %cr0
        ljmpl $8, $AT(long_mode)

        .code64
long_mode:
        mov $0xd, %eax                  /* save the state of every vector that the processor has */
        xor %ecx, %ecx
        cpuid
        and $0xe7, %eax
        xor %ecx, %ecx
        xor %edx, %edx
        xsetbv
        fninit
        mov $0xc0000081, %ecx           /* STAR and LSTAR say where a system call goes */
        xor %eax, %eax
        mov $8, %edx
        wrmsr
        inc %ecx
        mov $AT(system_call), %eax
        xor %edx, %edx
        wrmsr
        mov $WHOLE_ROM, %esi
        mov $ADDRESS, %edi
        mov $0x1f0000, %ecx
        rep movsb
        mov $HEAP, %edi
        mov $HEAP_SIZE, %ecx
        xor %eax, %eax
        rep stosb
        movq $HEAP, BREAK
        mov $STACK, %esp
        push $0                         /* the auxiliary vector: its end, AT_PAGESZ and AT_RANDOM */
        push $0
        push $4096
        push $6
        push $ROM
        push $25
        push $0                         /* no environment, and one empty argument */
        push $0
        push $STACK
        push $1
        mov $ENTRY, %eax
        jmp *%rax

/* It may change only rax, rcx and r11, and must keep off the caller's red zone. */
system_call:
        lea -128(%rsp), %rsp
        push %rcx
        push %rdx
        push %rsi
        cmp $1, %eax
        je write
        cmp $10, %eax                   /* mprotect */
        je succeed
        cmp $12, %eax
        je brk
        cmp $158, %eax
        je set_thread_pointer
        cmp $231, %eax
        je exit
        mov $-38, %rax                  /* ENOSYS */
return: pop %rsi
        pop %rdx
        pop %rcx
        lea 128(%rsp), %rsp
        jmp *%rcx

write:  mov %rdx, %rax
        mov %rdx, %rcx
        mov $0xe9, %dx                  /* the emulator prints what goes to this port */
        rep outsb
        jmp return

brk:    mov BREAK, %rax
        test %rdi, %rdi
        cmovnz %rdi, %rax
        mov %rax, BREAK
        jmp return

set_thread_pointer:
        mov $0xc0000100, %ecx
        mov %esi, %eax
        xor %edx, %edx
        wrmsr
succeed:
        xor %eax, %eax
        jmp return

exit:   mov $AT(shutdown), %esi
        mov $8, %ecx
        mov $0x8900, %dx
        rep outsb
        hlt

shutdown:
        .ascii "Shutdown"
        .balign 8
segments:
        .quad 0, 0x00209b0000000000, 0x0000930000000000
segments_pointer:
        .word 23
        .long AT(segments)

        .org 0x1ffff0                   /* where the processor begins */
        .code16
        ljmp $ROM >> 4, $0
        .org 0x200000
