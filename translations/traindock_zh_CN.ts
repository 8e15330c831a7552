<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>td::Activities</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>td::CopyKeeper</name>
    <message>
        <source>Keep a copy of %1</source>
        <translation>保留 %1 的副本</translation>
    </message>
    <message>
        <source>Keeping a copy of %1: %2</source>
        <translation>正在保留 %1 的副本：%2</translation>
    </message>
</context>
<context>
    <name>td::FinishWatch</name>
    <message>
        <source>“%1” will run once the runs have ended and their results are here.</source>
        <translation>任务全部结束且结果取回本机后，将执行“%1”。</translation>
    </message>
    <message>
        <source>“%1” will run after the next runs.</source>
        <translation>“%1”将在下一批任务之后执行。</translation>
    </message>
    <message>
        <source>“%1” waits until the results of these runs are here or deleted: %2.</source>
        <translation>“%1”要等这些任务的结果取回或删除后才执行：%2。</translation>
    </message>
    <message>
        <source>All is done on %1, so “%2” will run at %3.</source>
        <translation>%1 上的任务已全部完成，将在 %3 执行“%2”。</translation>
    </message>
    <message>
        <source>A new run puts that off. To prevent it, edit the server.</source>
        <translation>启动新任务会推迟执行。如需取消，请编辑该服务器。</translation>
    </message>
    <message>
        <source>Finish on %1</source>
        <translation>在 %1 上收尾</translation>
    </message>
</context>
<context>
    <name>td::LiveKeeper</name>
    <message>
        <source>%1 is idle</source>
        <translation>%1 处于空闲</translation>
    </message>
    <message>
        <source>It ends in %1 and gives its GPUs back, unless you use it.</source>
        <translation>若不使用，它将在 %1 后结束并释放 GPU。</translation>
    </message>
    <message>
        <source>%1 was idle, and has ended</source>
        <translation>%1 因空闲已结束</translation>
    </message>
    <message>
        <source>Its GPUs are free again.</source>
        <translation>其 GPU 已释放。</translation>
    </message>
</context>
<context>
    <name>td::Tr</name>
    <message>
        <source>A part of the archive is longer than the %1 that Traindock reads.</source>
        <translation>归档中有一部分超过了 Traindock 的读取上限 %1。</translation>
    </message>
    <message>
        <source>Check that it is the right file.</source>
        <translation>请确认文件是否正确。</translation>
    </message>
    <message>
        <source>There is not enough memory to compress.</source>
        <translation>内存不足，无法压缩。</translation>
    </message>
    <message>
        <source>Close some programs and try again.</source>
        <translation>请关闭一些程序后重试。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Ship</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Dashboard</source>
        <translation>仪表盘</translation>
    </message>
    <message>
        <source>%1 Reconnecting…</source>
        <translation>%1 正在重连…</translation>
    </message>
    <message>
        <source>Cannot open a socket: %1.</source>
        <translation>无法打开套接字：%1。</translation>
    </message>
    <message>
        <source>Close some runs or programs and try again.</source>
        <translation>请关闭一些任务或程序后重试。</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>%1 is not a file of at most %2 KiB.</source>
        <translation>%1 不是文件，或超过了 %2 KiB。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>Check the file&apos;s permissions.</source>
        <translation>请检查文件权限。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>Check the folder&apos;s permissions and free space.</source>
        <translation>请检查目录权限和剩余空间。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>A quote (%1) is never closed.</source>
        <translation>引号（%1）没有闭合。</translation>
    </message>
    <message>
        <source>Close it, or put a backslash before it.</source>
        <translation>请补全引号，或在它前面加反斜杠。</translation>
    </message>
    <message>
        <source>The transfer broke off.</source>
        <translation>传输中断。</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>请重试。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 分 %2 秒</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1 of %2, %3/s, %4 left</source>
        <translation>%1 / %2，%3/s，剩余 %4</translation>
    </message>
    <message>
        <source>Starting %1 on %2…</source>
        <translation>正在 %2 上启动 %1…</translation>
    </message>
    <message>
        <source>Something else has taken port %1 on %2, so the dashboard gets another.</source>
        <translation>%2 的端口 %1 已被占用，仪表盘将改用其他端口。</translation>
    </message>
    <message>
        <source>Share the run again with those who watch it without Docker rights.</source>
        <translation>请把任务重新分享给没有 Docker 权限的查看者。</translation>
    </message>
    <message>
        <source>a comparison</source>
        <translation>任务对比</translation>
    </message>
    <message>
        <source>Building a small image with TensorBoard, this once…</source>
        <translation>正在构建带 TensorBoard 的小镜像，仅需一次…</translation>
    </message>
    <message>
        <source>%1 has ended on %2.</source>
        <translation>%2 上的 %1 已退出。</translation>
    </message>
    <message>
        <source>Open the dashboard again to restart it. If it keeps ending, its last words are in the details.</source>
        <translation>重新打开仪表盘即可重启它。如果反复退出，可在详情中查看它最后的输出。</translation>
    </message>
    <message>
        <source>Waiting for %1 to answer…</source>
        <translation>正在等待 %1 响应…</translation>
    </message>
    <message>
        <source>No %1 answers on port %2 of %3.</source>
        <translation>%3 的端口 %2 上没有 %1 响应。</translation>
    </message>
    <message>
        <source>It ends some time after its training, and starting it takes Docker rights. Ask the run&apos;s owner to open or share it again.</source>
        <translation>它会在训练结束一段时间后退出，而启动它需要 Docker 权限。请让任务所有者重新打开或分享。</translation>
    </message>
    <message>
        <source>The image has no %1, so the run has no dashboard. Training is not affected.</source>
        <translation>镜像中没有 %1，因此该任务没有仪表盘。训练不受影响。</translation>
    </message>
    <message>
        <source>Add “%1” to the Dockerfile and run again, or set the project&apos;s dashboard to none.</source>
        <translation>请在 Dockerfile 中加入“%1”后重新运行，或把项目的 dashboard 设为 none。</translation>
    </message>
    <message>
        <source>%1 was started on %2, but does not answer.</source>
        <translation>%1 已在 %2 上启动，但没有响应。</translation>
    </message>
    <message>
        <source>Try again, or read its log on the server&apos;s Containers tab.</source>
        <translation>请重试，或在服务器的“容器”标签页查看它的日志。</translation>
    </message>
    <message>
        <source>This run was started without a dashboard.</source>
        <translation>该任务启动时未启用仪表盘。</translation>
    </message>
    <message>
        <source>To get one, set the project&apos;s dashboard to TensorBoard or MindInsight and run again.</source>
        <translation>如有需要，请把项目的仪表盘设为 TensorBoard 或 MindInsight 后重新运行。</translation>
    </message>
    <message>
        <source>Earlier in the log:</source>
        <translation>日志中更早的内容：</translation>
    </message>
    <message>
        <source>The run failed.</source>
        <translation>任务失败。</translation>
    </message>
    <message>
        <source>The run failed with exit code %1.</source>
        <translation>任务失败，退出码为 %1。</translation>
    </message>
    <message>
        <source>The container did not start.</source>
        <translation>容器未能启动。</translation>
    </message>
    <message>
        <source>It is none of the usual faults. Start from this traceback.</source>
        <translation>不属于常见故障。请从这段 traceback 入手排查。</translation>
    </message>
    <message>
        <source>It is none of the usual faults. The end of its log may say why.</source>
        <translation>不属于常见故障。日志末尾可能有原因。</translation>
    </message>
    <message>
        <source>The run has not ended.</source>
        <translation>任务尚未结束。</translation>
    </message>
    <message>
        <source>The log shows no fault.</source>
        <translation>日志中未发现故障。</translation>
    </message>
    <message>
        <source>At its end:</source>
        <translation>日志末尾：</translation>
    </message>
    <message>
        <source>The exit code was %1.</source>
        <translation>退出码为 %1。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot look up the container.</source>
        <translation>%1 上的 Docker 无法查询该容器。</translation>
    </message>
    <message>
        <source>Run %1 on %2</source>
        <translation>%2 上的任务 %1</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>结束时间</translation>
    </message>
    <message>
        <source>The end of the log:</source>
        <translation>日志末尾：</translation>
    </message>
    <message>
        <source>Check its path and its permissions.</source>
        <translation>请检查路径和权限。</translation>
    </message>
    <message>
        <source>%1 is larger than the %2 MiB that a container&apos;s state may have.</source>
        <translation>%1 超过了容器状态的大小上限 %2 MiB。</translation>
    </message>
    <message>
        <source>The container was removed before it could note how it ended.</source>
        <translation>容器还没来得及记录结束情况就被删除了。</translation>
    </message>
    <message>
        <source>Its log and its outputs are still there.</source>
        <translation>它的日志和输出仍在。</translation>
    </message>
    <message>
        <source>This is not the state of a container.</source>
        <translation>这不是容器的状态。</translation>
    </message>
    <message>
        <source>Give what “docker inspect CONTAINER” prints, or its State alone.</source>
        <translation>请提供“docker inspect CONTAINER”的输出，或只提供其中的 State。</translation>
    </message>
    <message>
        <source>Cause unknown</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>Certain</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Not certain</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>Run again with %1.</source>
        <translation>改用 %1 重新运行。</translation>
    </message>
    <message>
        <source>A GPU ran out of memory.</source>
        <translation>GPU 显存不足。</translation>
    </message>
    <message>
        <source>Use a smaller batch or mixed precision, and check that no one else is on the same GPU. The container&apos;s memory and shm settings have no bearing on this.</source>
        <translation>请减小 batch size 或使用混合精度，并确认没有其他人在用同一块 GPU。这与容器的内存和 shm 设置无关。</translation>
    </message>
    <message>
        <source>Docker has no GPU support set up.</source>
        <translation>Docker 未配置 GPU 支持。</translation>
    </message>
    <message>
        <source>Have the NVIDIA Container Toolkit installed on the server, then run “sudo nvidia-ctk runtime configure --runtime=docker” and restart Docker there. Until then, run without GPUs.</source>
        <translation>请在服务器上安装 NVIDIA Container Toolkit，然后执行“sudo nvidia-ctk runtime configure --runtime=docker”并重启 Docker。在此之前可先不用 GPU 运行。</translation>
    </message>
    <message>
        <source>nvidia-smi fails on the server too: %1</source>
        <translation>nvidia-smi 在服务器上同样失败：%1</translation>
    </message>
    <message>
        <source>The container lost access to its GPUs.</source>
        <translation>容器失去了对 GPU 的访问。</translation>
    </message>
    <message>
        <source>Recreate the container: run again, or resume from a checkpoint. This happens to running containers after “systemctl daemon-reload” or “docker update”. If it recurs, have the server hand out GPUs through CDI.</source>
        <translation>请重建容器：重新运行，或从检查点续训。执行“systemctl daemon-reload”或“docker update”后，运行中的容器会出现这种情况。如果再次发生，请让服务器改用 CDI 分配 GPU。</translation>
    </message>
    <message>
        <source>nvidia-smi works on the server, so the driver is sound.</source>
        <translation>nvidia-smi 在服务器上正常，说明驱动没有问题。</translation>
    </message>
    <message>
        <source>a new container</source>
        <translation>新容器</translation>
    </message>
    <message>
        <source>The server&apos;s NVIDIA driver, or one of its GPUs, is not working.</source>
        <translation>服务器的 NVIDIA 驱动或某块 GPU 工作异常。</translation>
    </message>
    <message>
        <source>The driver was upgraded while the old one is still loaded. Have the server restarted.</source>
        <translation>驱动已升级，但加载的仍是旧驱动。请重启服务器。</translation>
    </message>
    <message>
        <source>Show its administrator what nvidia-smi says there. A restart of the server often helps; a change to the run does not.</source>
        <translation>请把服务器上 nvidia-smi 的输出发给管理员。重启服务器通常有效，修改任务则无济于事。</translation>
    </message>
    <message>
        <source>The server&apos;s NVIDIA driver is too old for the image&apos;s CUDA.</source>
        <translation>服务器的 NVIDIA 驱动太旧，不支持镜像中的 CUDA。</translation>
    </message>
    <message>
        <source>The server&apos;s NVIDIA driver is too old for the image&apos;s CUDA %1.</source>
        <translation>服务器的 NVIDIA 驱动太旧，不支持镜像中的 CUDA %1。</translation>
    </message>
    <message>
        <source>Use an image whose CUDA is no newer than the version that nvidia-smi shows on the server, or have the driver upgraded.</source>
        <translation>请换用 CUDA 版本不高于服务器上 nvidia-smi 所示版本的镜像，或升级驱动。</translation>
    </message>
    <message>
        <source>The image has no code for this GPU&apos;s architecture.</source>
        <translation>镜像中没有适用于该 GPU 架构的代码。</translation>
    </message>
    <message>
        <source>A new GPU needs a newer build of the framework, and a very old one an older build. Rebuild your own CUDA extensions with this GPU in TORCH_CUDA_ARCH_LIST.</source>
        <translation>新 GPU 需要较新的框架版本，很旧的 GPU 则需要较旧的版本。自己的 CUDA 扩展请把该 GPU 加入 TORCH_CUDA_ARCH_LIST 后重新编译。</translation>
    </message>
    <message>
        <source>The code needs a GPU, and the run was given none.</source>
        <translation>代码需要 GPU，但任务没有分到 GPU。</translation>
    </message>
    <message>
        <source>Ask for GPUs, or tell the code to use the CPU.</source>
        <translation>请申请 GPU，或让代码使用 CPU。</translation>
    </message>
    <message>
        <source>The code found no GPU that it can use.</source>
        <translation>代码没有找到可用的 GPU。</translation>
    </message>
    <message>
        <source>Check that the container has GPUs, that the image&apos;s framework is a CUDA build, and CUDA_VISIBLE_DEVICES: in a container, GPUs count from 0.</source>
        <translation>请确认容器分到了 GPU、镜像中的框架是 CUDA 版，并检查 CUDA_VISIBLE_DEVICES：容器内的 GPU 从 0 开始编号。</translation>
    </message>
    <message>
        <source>The code&apos;s processes do not match the run&apos;s GPUs.</source>
        <translation>代码的进程与任务的 GPU 不匹配。</translation>
    </message>
    <message>
        <source>Start one process for each GPU, and let each take the GPU numbered LOCAL_RANK. In a container, GPUs count from 0.</source>
        <translation>请为每块 GPU 启动一个进程，各自使用编号为 LOCAL_RANK 的 GPU。容器内的 GPU 从 0 开始编号。</translation>
    </message>
    <message>
        <source>NCCL timed out waiting for one of the processes.</source>
        <translation>NCCL 等待某个进程超时。</translation>
    </message>
    <message>
        <source>Every rank has to make the same collective calls. Look for a rank that skips a batch, or that validates or saves for longer than the timeout of init_process_group.</source>
        <translation>每个 rank 都必须执行相同的集合通信调用。请排查是否有 rank 跳过了 batch，或验证、保存的耗时超过了 init_process_group 的 timeout。</translation>
    </message>
    <message>
        <source>NCCL could not link the GPUs.</source>
        <translation>NCCL 无法在 GPU 之间建立通信。</translation>
    </message>
    <message>
        <source>With NCCL_DEBUG=INFO the log says why. Usual causes are too little shared memory, the wrong NCCL_SOCKET_IFNAME, and a board that needs NCCL_P2P_DISABLE=1.</source>
        <translation>设置 NCCL_DEBUG=INFO 后日志会给出原因。常见原因有共享内存太小、NCCL_SOCKET_IFNAME 有误，以及主板需要 NCCL_P2P_DISABLE=1。</translation>
    </message>
    <message>
        <source>Another of the run&apos;s processes ended first, or could not be reached.</source>
        <translation>任务的另一个进程先退出了，或无法连通。</translation>
    </message>
    <message>
        <source>The reason lies with that one. Look further up in the log, and in a run on several servers at the logs of the others.</source>
        <translation>原因在那个进程。请往前查看日志；多机任务还需查看其他服务器的日志。</translation>
    </message>
    <message>
        <source>The script does not take the %1 that its launcher passes.</source>
        <translation>脚本不接受启动器传入的 %1。</translation>
    </message>
    <message>
        <source>PyTorch 2 spells it with a dash. Leave torch.distributed.launch to Traindock&apos;s launcher setting, which passes --local_rank, or have the script read LOCAL_RANK and use torchrun.</source>
        <translation>PyTorch 2 把它写成了连字符形式。请改由 Traindock 的启动器设置调用 torch.distributed.launch，它传入的是 --local_rank；或让脚本读取 LOCAL_RANK 并改用 torchrun。</translation>
    </message>
    <message>
        <source>Use torchrun, which passes the rank as the variable LOCAL_RANK.</source>
        <translation>请使用 torchrun，它通过环境变量 LOCAL_RANK 传入 rank。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot list what the container has written.</source>
        <translation>%1 上的 Docker 无法列出容器写入的内容。</translation>
    </message>
    <message>
        <source>Copying %1 out of the container…</source>
        <translation>正在从容器中复制 %1…</translation>
    </message>
    <message>
        <source>%1 (at least %2)</source>
        <translation>%1（至少 %2）</translation>
    </message>
    <message>
        <source>The container of %1 was removed, and its files with it.</source>
        <translation>%1 的容器已被删除，其中的文件也随之丢失。</translation>
    </message>
    <message>
        <source>Its outputs can still be downloaded.</source>
        <translation>它的输出仍可下载。</translation>
    </message>
    <message>
        <source>%1 may still be writing.</source>
        <translation>%1 可能仍在写入。</translation>
    </message>
    <message>
        <source>Wait for its end, or stop it. Its files stay until you delete it.</source>
        <translation>请等它结束，或停止它。删除任务之前，文件会一直保留。</translation>
    </message>
    <message>
        <source>Check the free space and your quota on %1. The container has them until you delete the run.</source>
        <translation>请检查 %1 上的剩余空间和你的配额。删除任务之前，这些文件会一直留在容器中。</translation>
    </message>
    <message>
        <source>Cannot copy the files out of the container.</source>
        <translation>无法从容器中复制文件。</translation>
    </message>
    <message>
        <source>Cannot write to %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>Cannot copy %1. The rest is in “%2” among the outputs.</source>
        <translation>无法复制 %1。其余文件在输出的“%2”中。</translation>
    </message>
    <message>
        <source>Resume from the last checkpoint, on the run&apos;s Files tab.</source>
        <translation>请在任务的“文件”标签页从最后一个检查点续训。</translation>
    </message>
    <message>
        <source>The container reached its memory limit of %1.</source>
        <translation>容器达到了内存上限 %1。</translation>
    </message>
    <message>
        <source>The container reached its memory limit.</source>
        <translation>容器达到了内存上限。</translation>
    </message>
    <message>
        <source>Raise the limit, or use fewer data-loader workers and cache less. It counts the RAM of all processes and /dev/shm, however much the server has free.</source>
        <translation>请调高上限，或减少 DataLoader worker 和缓存。所有进程的内存和 /dev/shm 都计入上限，与服务器还有多少空闲内存无关。</translation>
    </message>
    <message>
        <source>The server has %1 of RAM.</source>
        <translation>服务器共有 %1 内存。</translation>
    </message>
    <message>
        <source>The server ran out of memory (RAM), and its kernel killed the run.</source>
        <translation>服务器内存（RAM）耗尽，内核杀掉了任务。</translation>
    </message>
    <message>
        <source>Use fewer data-loader workers and cache less, or wait until other jobs there have ended. A higher limit for the container does not help.</source>
        <translation>请减少 DataLoader worker 和缓存，或等服务器上的其他作业结束。调高容器的内存上限没有用。</translation>
    </message>
    <message>
        <source>The container had no memory limit of its own.</source>
        <translation>容器本身没有设置内存上限。</translation>
    </message>
    <message>
        <source>Docker reports an out-of-memory kill (OOMKilled).</source>
        <translation>Docker 报告进程因内存不足被杀（OOMKilled）。</translation>
    </message>
    <message>
        <source>One of its processes was killed, and the rest went on.</source>
        <translation>其中一个进程被杀，其余进程继续运行。</translation>
    </message>
    <message>
        <source>You stopped the run.</source>
        <translation>你停止了该任务。</translation>
    </message>
    <message>
        <source>The run&apos;s folder records a Stop.</source>
        <translation>任务目录中有“停止”操作的记录。</translation>
    </message>
    <message>
        <source>You stopped the run, and the grace period ran out before it ended.</source>
        <translation>你停止了该任务，但它未能在宽限期内退出。</translation>
    </message>
    <message>
        <source>A checkpoint that it was writing may be incomplete. Give it a longer grace, or have the code save and exit when it gets SIGTERM.</source>
        <translation>当时正在写入的检查点可能不完整。请延长宽限期，或让代码在收到 SIGTERM 时保存并退出。</translation>
    </message>
    <message>
        <source>It had %1 s from SIGTERM to the kill.</source>
        <translation>从 SIGTERM 到被强制终止共 %1 秒。</translation>
    </message>
    <message>
        <source>The run finished without a fault.</source>
        <translation>任务正常完成。</translation>
    </message>
    <message>
        <source>Someone ended the run with “docker stop”, outside Traindock.</source>
        <translation>有人在 Traindock 之外用“docker stop”结束了任务。</translation>
    </message>
    <message>
        <source>Someone ended the run with “docker kill”.</source>
        <translation>有人用“docker kill”结束了任务。</translation>
    </message>
    <message>
        <source>Docker does not record who; ask those who share the server.</source>
        <translation>Docker 不记录操作者，请询问共用这台服务器的人。</translation>
    </message>
    <message>
        <source>Docker was asked to send it signal %1 at %2.</source>
        <translation>Docker 在 %2 收到请求，向它发送信号 %1。</translation>
    </message>
    <message>
        <source>The server was restarted during the run.</source>
        <translation>任务运行期间服务器重启了。</translation>
    </message>
    <message>
        <source>Docker was restarted during the run.</source>
        <translation>任务运行期间 Docker 重启了。</translation>
    </message>
    <message>
        <source>With “live-restore” in the server&apos;s daemon.json, containers outlast a restart or upgrade of Docker.</source>
        <translation>在服务器的 daemon.json 中启用“live-restore”后，Docker 重启或升级时容器可继续运行。</translation>
    </message>
    <message>
        <source>The run ended at %1, and Docker started at %2.</source>
        <translation>任务结束于 %1，Docker 启动于 %2。</translation>
    </message>
    <message>
        <source>The run was killed by a signal from outside.</source>
        <translation>任务被外部信号杀掉。</translation>
    </message>
    <message>
        <source>It may have been “docker stop”, “docker kill”, a restart of Docker or the server&apos;s out-of-memory killer; “sudo dmesg -T” there shows the last.</source>
        <translation>可能是“docker stop”、“docker kill”、Docker 重启或服务器的 OOM killer；最后一种可在服务器上用“sudo dmesg -T”确认。</translation>
    </message>
    <message>
        <source>Docker&apos;s events show no stop or kill.</source>
        <translation>Docker 的事件中没有 stop 或 kill。</translation>
    </message>
    <message>
        <source>That leaves a “kill” on the server, or its out-of-memory killer, which “sudo dmesg -T” there would show.</source>
        <translation>剩下的可能是服务器上的“kill”，或 OOM killer；后者可在服务器上用“sudo dmesg -T”确认。</translation>
    </message>
    <message>
        <source>Install packages in the Dockerfile, not when the run starts.</source>
        <translation>请在 Dockerfile 中安装依赖包，不要在任务启动时安装。</translation>
    </message>
    <message>
        <source>The code tried to download something, and could not connect.</source>
        <translation>代码尝试下载文件，但无法连接。</translation>
    </message>
    <message>
        <source>The code tried to download %1, and could not connect.</source>
        <translation>代码尝试下载 %1，但无法连接。</translation>
    </message>
    <message>
        <source>The run has no network (network: none).</source>
        <translation>该任务没有网络（network: none）。</translation>
    </message>
    <message>
        <source>The container ran out of shared memory (/dev/shm).</source>
        <translation>容器的共享内存（/dev/shm）不足。</translation>
    </message>
    <message>
        <source>Raise shm (Docker&apos;s --shm-size), or use fewer data-loader workers. Freeing disk space does not help.</source>
        <translation>请调大 shm（即 Docker 的 --shm-size），或减少 DataLoader worker。清理磁盘空间没有用。</translation>
    </message>
    <message>
        <source>With ipc: host it shares the server&apos;s /dev/shm, which is full. Give it its own, or use fewer data-loader workers.</source>
        <translation>使用 ipc: host 时容器共用服务器的 /dev/shm，而它已经满了。请改用独立的共享内存，或减少 DataLoader worker。</translation>
    </message>
    <message>
        <source>Its shared memory was %1.</source>
        <translation>它的共享内存为 %1。</translation>
    </message>
    <message>
        <source>Your disk quota on the server is used up.</source>
        <translation>你在服务器上的磁盘配额已用完。</translation>
    </message>
    <message>
        <source>A disk on the server was full.</source>
        <translation>服务器上有磁盘已满。</translation>
    </message>
    <message>
        <source>Delete old runs and images, keep fewer checkpoints, or give the server a folder for runs on a larger disk. What the code writes outside its mounts goes to Docker&apos;s own disk.</source>
        <translation>请删除旧任务和旧镜像、少保留一些检查点，或把服务器的任务目录设到更大的磁盘上。代码写在挂载之外的内容会占用 Docker 自己的磁盘。</translation>
    </message>
    <message>
        <source>%1 has %2 free now.</source>
        <translation>%1 目前剩余 %2。</translation>
    </message>
    <message>
        <source>The code asked for more memory (RAM) than the server could give.</source>
        <translation>代码申请的内存（RAM）超出了服务器所能提供的量。</translation>
    </message>
    <message>
        <source>Load less data at once, or use fewer data-loader workers.</source>
        <translation>请减少一次加载的数据量，或减少 DataLoader worker。</translation>
    </message>
    <message>
        <source>The image has no command “%1”.</source>
        <translation>镜像中没有命令“%1”。</translation>
    </message>
    <message>
        <source>Many images have only python3. Call that, or install Python in the Dockerfile.</source>
        <translation>很多镜像只有 python3。请改用它，或在 Dockerfile 中安装 Python。</translation>
    </message>
    <message>
        <source>Check its spelling, or install it in the Dockerfile. If it is a script that is there, check its first line and that its lines do not end in CRLF.</source>
        <translation>请检查拼写，或在 Dockerfile 中安装它。如果它是确实存在的脚本，请检查首行，并确认换行符不是 CRLF。</translation>
    </message>
    <message>
        <source>The image lacks the library %1.</source>
        <translation>镜像缺少库 %1。</translation>
    </message>
    <message>
        <source>In the Dockerfile, install opencv-python-headless instead of opencv-python, or add the package libgl1.</source>
        <translation>请在 Dockerfile 中用 opencv-python-headless 代替 opencv-python，或安装 libgl1 包。</translation>
    </message>
    <message>
        <source>Install the package that has it in the Dockerfile.</source>
        <translation>请在 Dockerfile 中安装提供该库的包。</translation>
    </message>
    <message>
        <source>Python cannot find the module %1.</source>
        <translation>Python 找不到模块 %1。</translation>
    </message>
    <message>
        <source>Add its package to requirements.txt or the Dockerfile. If it is your own, check that .dockerignore does not leave it out of the image.</source>
        <translation>请把对应的包加入 requirements.txt 或 Dockerfile。如果是你自己的模块，请确认它没有被 .dockerignore 排除在镜像之外。</translation>
    </message>
    <message>
        <source>There is no %1 in the container.</source>
        <translation>容器中没有 %1。</translation>
    </message>
    <message>
        <source>Paths are the container&apos;s, not the server&apos;s. Check where each dataset is mounted and that its folder is not empty, and that .dockerignore does not leave the file out of the image.</source>
        <translation>这里的路径是容器内的路径，不是服务器上的。请检查各数据集的挂载位置、目录是否为空，以及该文件是否被 .dockerignore 排除在镜像之外。</translation>
    </message>
    <message>
        <source>The folder %1 does not exist on the server.</source>
        <translation>服务器上不存在目录 %1。</translation>
    </message>
    <message>
        <source>Correct the path of that dataset or mount.</source>
        <translation>请更正该数据集或挂载的路径。</translation>
    </message>
    <message>
        <source>The code tried to write %1, which is read-only.</source>
        <translation>代码尝试写入只读的 %1。</translation>
    </message>
    <message>
        <source>Datasets are read-only unless they are marked writable. Mark it, or have the code write to the outputs folder.</source>
        <translation>数据集默认只读。请把它标记为可写，或让代码写入输出目录。</translation>
    </message>
    <message>
        <source>%1 writable</source>
        <translation>可写的 %1</translation>
    </message>
    <message>
        <source>%1 is not executable.</source>
        <translation>%1 不可执行。</translation>
    </message>
    <message>
        <source>Give it “chmod +x”, or call it through sh or python.</source>
        <translation>请对它执行“chmod +x”，或通过 sh 或 python 调用。</translation>
    </message>
    <message>
        <source>The code has no permission for %1.</source>
        <translation>代码无权访问 %1。</translation>
    </message>
    <message>
        <source>A port that the run needs is in use.</source>
        <translation>任务需要的端口已被占用。</translation>
    </message>
    <message>
        <source>Port %1 is in use.</source>
        <translation>端口 %1 已被占用。</translation>
    </message>
    <message>
        <source>Choose another port, or end what holds it; “ss -ltnp” on the server shows that. On a private network, a run&apos;s ports are its own.</source>
        <translation>请换一个端口，或结束占用它的进程；可在服务器上用“ss -ltnp”查看。使用独立网络时，任务的端口不会与外部冲突。</translation>
    </message>
    <message>
        <source>A program in the image is not for the server&apos;s kind of CPU.</source>
        <translation>镜像中有程序与服务器的 CPU 架构不符。</translation>
    </message>
    <message>
        <source>Build the image for the server&apos;s architecture, such as with “FROM --platform=linux/amd64”. If it is a script, give it a #! line.</source>
        <translation>请针对服务器的架构构建镜像，例如使用“FROM --platform=linux/amd64”。如果是脚本，请加上 #! 行。</translation>
    </message>
    <message>
        <source>Native code crashed: %1.</source>
        <translation>原生代码崩溃：%1。</translation>
    </message>
    <message>
        <source>A library was built for instructions, such as AVX, that the server&apos;s CPU lacks. Use another build of it.</source>
        <translation>某个库编译时使用了服务器 CPU 不支持的指令集（如 AVX）。请换用该库的其他构建版本。</translation>
    </message>
    <message>
        <source>With PYTHONFAULTHANDLER=1 the log shows where. Check that compiled extensions match the framework&apos;s version.</source>
        <translation>设置 PYTHONFAULTHANDLER=1 后日志会显示崩溃位置。请确认编译的扩展与框架版本匹配。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot list its containers.</source>
        <translation>%1 上的 Docker 无法列出容器。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot look up the image %2.</source>
        <translation>%1 上的 Docker 无法查询镜像 %2。</translation>
    </message>
    <message>
        <source>There is no image %1 on %2.</source>
        <translation>%2 上没有镜像 %1。</translation>
    </message>
    <message>
        <source>Check the name and tag against “docker images”, or build or pull it.</source>
        <translation>请对照“docker images”检查名称和标签，或者构建、拉取该镜像。</translation>
    </message>
    <message>
        <source>The image did not build.</source>
        <translation>镜像构建失败。</translation>
    </message>
    <message>
        <source>The end of the build log names the step that failed. Correct %1 and run again.</source>
        <translation>构建日志末尾有失败的步骤。请修改 %1 后重新运行。</translation>
    </message>
    <message>
        <source>The image %1 is not on %2, and cannot be pulled.</source>
        <translation>%2 上没有镜像 %1，也无法拉取。</translation>
    </message>
    <message>
        <source>Check its name and tag, your network, and whether the registry needs “docker login”.</source>
        <translation>请检查名称、标签和网络，以及镜像仓库是否需要“docker login”。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot name the image %2.</source>
        <translation>%1 上的 Docker 无法把镜像命名为 %2。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot remove the name %2.</source>
        <translation>%1 上的 Docker 无法删除名称 %2。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot export %2.</source>
        <translation>%1 上的 Docker 无法导出 %2。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot create the container.</source>
        <translation>%1 上的 Docker 无法创建容器。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot start the container.</source>
        <translation>%1 上的 Docker 无法启动容器。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot stop the container.</source>
        <translation>%1 上的 Docker 无法停止容器。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot remove the container.</source>
        <translation>%1 上的 Docker 无法删除容器。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot read %2 in the container.</source>
        <translation>%1 上的 Docker 无法读取容器中的 %2。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot write into the container.</source>
        <translation>%1 上的 Docker 无法写入容器。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot read the log.</source>
        <translation>%1 上的 Docker 无法读取日志。</translation>
    </message>
    <message>
        <source>Docker on %1 needs sudo. Your password there:</source>
        <translation>%1 上的 Docker 需要 sudo。请输入你在该机器上的密码：</translation>
    </message>
    <message>
        <source>Your account may not use Docker on %1 without sudo, which wants your password.</source>
        <translation>你的账户在 %1 上必须通过 sudo 使用 Docker，而 sudo 需要密码。</translation>
    </message>
    <message>
        <source>Connect again and enter it, or have the account added to the docker group.</source>
        <translation>请重新连接并输入密码，或把账户加入 docker 组。</translation>
    </message>
    <message>
        <source>Ask its administrator for a place in the docker group, or for a sudo rule that allows docker.</source>
        <translation>请让管理员把你加入 docker 组，或添加允许 docker 的 sudo 规则。</translation>
    </message>
    <message>
        <source>sudo on %1 works only in a terminal (requiretty).</source>
        <translation>%1 上的 sudo 只能在终端中使用（requiretty）。</translation>
    </message>
    <message>
        <source>Ask its administrator for “Defaults:USER !requiretty” in sudoers, or for a place in the docker group.</source>
        <translation>请让管理员在 sudoers 中加入“Defaults:USER !requiretty”，或把你加入 docker 组。</translation>
    </message>
    <message>
        <source>Your account may not use Docker on %1, with sudo or without.</source>
        <translation>无论是否使用 sudo，你的账户都无权使用 %1 上的 Docker。</translation>
    </message>
    <message>
        <source>sudo on %1 rejected the password.</source>
        <translation>%1 上的 sudo 拒绝了该密码。</translation>
    </message>
    <message>
        <source>Connect again, and enter your account&apos;s own password there.</source>
        <translation>请重新连接，并输入你的账户在该机器上的密码。</translation>
    </message>
    <message>
        <source>Docker is not running on %1.</source>
        <translation>%1 上的 Docker 没有运行。</translation>
    </message>
    <message>
        <source>Start it there with: sudo systemctl start docker</source>
        <translation>请在该机器上启动它：sudo systemctl start docker</translation>
    </message>
    <message>
        <source>Docker is not installed on %1.</source>
        <translation>%1 上未安装 Docker。</translation>
    </message>
    <message>
        <source>Install it (on Debian or Ubuntu: sudo apt install docker.io), or set the project to use an image that the server already has.</source>
        <translation>请安装 Docker（Debian 或 Ubuntu：sudo apt install docker.io），或让项目使用服务器上已有的镜像。</translation>
    </message>
    <message>
        <source>Your account may not use Docker on %1.</source>
        <translation>你的账户无权使用 %1 上的 Docker。</translation>
    </message>
    <message>
        <source>Have it added to the docker group (sudo usermod -aG docker USER), then log in again.</source>
        <translation>请把账户加入 docker 组（sudo usermod -aG docker USER），然后重新登录。</translation>
    </message>
    <message>
        <source>Docker&apos;s own reason is in the details.</source>
        <translation>Docker 给出的原因见详情。</translation>
    </message>
    <message>
        <source>Docker&apos;s disk on %1 is full. “docker system df” shows what takes the space.</source>
        <translation>%1 上 Docker 的磁盘已满。可用“docker system df”查看空间占用。</translation>
    </message>
    <message>
        <source>Docker there cannot hand out GPUs. Have the NVIDIA Container Toolkit installed, or run without GPUs.</source>
        <translation>该机器上的 Docker 无法分配 GPU。请安装 NVIDIA Container Toolkit，或不用 GPU 运行。</translation>
    </message>
    <message>
        <source>The image %1 is made for %2, but %3 is %4.</source>
        <translation>镜像 %1 适用于 %2，但 %3 是 %4。</translation>
    </message>
    <message>
        <source>Build or pull it for the platform linux/%1.</source>
        <translation>请针对 linux/%1 平台构建或拉取。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot list what it holds.</source>
        <translation>%1 上的 Docker 无法列出其内容。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot inspect %2.</source>
        <translation>%1 上的 Docker 无法查看 %2 的详情。</translation>
    </message>
    <message>
        <source>Docker on %1 did not remove %2.</source>
        <translation>%1 上的 Docker 未能删除 %2。</translation>
    </message>
    <message>
        <source>A container or another image still needs it. Remove that first.</source>
        <translation>仍有容器或其他镜像依赖它，请先删除它们。</translation>
    </message>
    <message>
        <source>Login</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Port forwarding</source>
        <translation>端口转发</translation>
    </message>
    <message>
        <source>Docker</source>
        <translation>Docker</translation>
    </message>
    <message>
        <source>Storage driver</source>
        <translation>存储驱动</translation>
    </message>
    <message>
        <source>Space for images</source>
        <translation>镜像空间</translation>
    </message>
    <message>
        <source>Folder for runs</source>
        <translation>任务目录</translation>
    </message>
    <message>
        <source>GPUs in containers</source>
        <translation>容器中的 GPU</translation>
    </message>
    <message>
        <source>Docker&apos;s settings</source>
        <translation>Docker 配置</translation>
    </message>
    <message>
        <source>Old NVIDIA tools</source>
        <translation>旧版 NVIDIA 工具</translation>
    </message>
    <message>
        <source>Trial container</source>
        <translation>测试容器</translation>
    </message>
    <message>
        <source>This restarts the server, which ends everyone&apos;s jobs.</source>
        <translation>这会重启服务器，所有人的作业都将中止。</translation>
    </message>
    <message>
        <source>This restarts Docker, which ends everyone&apos;s containers.</source>
        <translation>这会重启 Docker，所有人的容器都将中止。</translation>
    </message>
    <message>
        <source>On a computer with internet and the same system:</source>
        <translation>在系统相同且能联网的电脑上：</translation>
    </message>
    <message>
        <source>Upload the folder “packages” to your home on the server. There:</source>
        <translation>把“packages”目录上传到你在服务器上的主目录，然后在服务器上：</translation>
    </message>
    <message>
        <source>ok</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>FAILED</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>(not certain)</source>
        <translation>（不确定）</translation>
    </message>
    <message>
        <source>If the server has no internet:</source>
        <translation>如果服务器无法联网：</translation>
    </message>
    <message>
        <source>%1, with %2 free</source>
        <translation>%1，剩余 %2</translation>
    </message>
    <message>
        <source>%1 has only %2 free.</source>
        <translation>%1 仅剩 %2。</translation>
    </message>
    <message>
        <source>It is on the filesystem %1.</source>
        <translation>它位于文件系统 %1。</translation>
    </message>
    <message>
        <source>As %1</source>
        <translation>用户 %1</translation>
    </message>
    <message>
        <source>As %1, on %2</source>
        <translation>用户 %1，系统 %2</translation>
    </message>
    <message>
        <source>Allowed</source>
        <translation>已允许</translation>
    </message>
    <message>
        <source>Delete runs that you no longer need, or edit the server and choose a folder for runs on another disk.</source>
        <translation>请删除不再需要的任务，或编辑服务器，把任务目录改到其他磁盘。</translation>
    </message>
    <message>
        <source>Clear your old images on the Images page. For more room, have “data-root” in /etc/docker/daemon.json moved to a bigger disk.</source>
        <translation>请在“镜像”页清理旧镜像。如需更多空间，请把 /etc/docker/daemon.json 中的“data-root”迁到更大的磁盘。</translation>
    </message>
    <message>
        <source>there is no %1 on this computer</source>
        <translation>本机上没有 %1</translation>
    </message>
    <message>
        <source>there is no %1 on %2</source>
        <translation>%2 上没有 %1</translation>
    </message>
    <message>
        <source>it is not in the image, and no dataset is mounted there</source>
        <translation>它不在镜像中，该位置也没有挂载数据集</translation>
    </message>
    <message>
        <source>Start it. If it does not start, “journalctl -u docker” says why.</source>
        <translation>请启动它。如果无法启动，可用“journalctl -u docker”查看原因。</translation>
    </message>
    <message>
        <source>Docker %1 is too old.</source>
        <translation>Docker %1 版本太旧。</translation>
    </message>
    <message>
        <source>Traindock needs 18.09 or newer.</source>
        <translation>Traindock 需要 18.09 或更高版本。</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>Version %1, rootless</source>
        <translation>版本 %1，rootless 模式</translation>
    </message>
    <message>
        <source>Version %1, through sudo</source>
        <translation>版本 %1，通过 sudo</translation>
    </message>
    <message>
        <source>Version %1, through sudo with your password</source>
        <translation>版本 %1，通过 sudo，需要密码</translation>
    </message>
    <message>
        <source>%1 keeps a full copy of an image for each layer.</source>
        <translation>%1 会为每一层保存一份完整的镜像副本。</translation>
    </message>
    <message>
        <source>%1 is obsolete, and gone from new releases of Docker.</source>
        <translation>%1 已过时，新版 Docker 已将其移除。</translation>
    </message>
    <message>
        <source>Have “storage-driver” set to overlay2, with Docker&apos;s folder on ext4 or XFS. Existing images then have to be loaded again.</source>
        <translation>请把“storage-driver”设为 overlay2，并把 Docker 的目录放在 ext4 或 XFS 上。之后需要重新加载现有镜像。</translation>
    </message>
    <message>
        <source>daemon.json is not valid JSON.</source>
        <translation>daemon.json 不是有效的 JSON。</translation>
    </message>
    <message>
        <source>Docker cannot start with it. Look for a missing or extra comma, and for two { } blocks that have to become one.</source>
        <translation>Docker 无法用它启动。请检查逗号是否缺失或多余，以及是否有两个 { } 块需要合并。</translation>
    </message>
    <message>
        <source>/etc/docker/daemon.json, line %1</source>
        <translation>/etc/docker/daemon.json 第 %1 行</translation>
    </message>
    <message>
        <source>The default runtime is nvidia, which is not set up.</source>
        <translation>默认运行时是 nvidia，但它尚未配置。</translation>
    </message>
    <message>
        <source>Install the NVIDIA Container Toolkit, or take that line out.</source>
        <translation>请安装 NVIDIA Container Toolkit，或删除该行。</translation>
    </message>
    <message>
        <source>daemon.json names an nvidia runtime that is not installed.</source>
        <translation>daemon.json 中的 nvidia 运行时并未安装。</translation>
    </message>
    <message>
        <source>Install the NVIDIA Container Toolkit, or take that entry out.</source>
        <translation>请安装 NVIDIA Container Toolkit，或删除该项。</translation>
    </message>
    <message>
        <source>There is no program %1.</source>
        <translation>找不到程序 %1。</translation>
    </message>
    <message>
        <source>Docker has not read the nvidia runtime in daemon.json yet.</source>
        <translation>Docker 尚未读取 daemon.json 中的 nvidia 运行时。</translation>
    </message>
    <message>
        <source>A reload is enough, and leaves containers running.</source>
        <translation>重新加载配置即可，不影响运行中的容器。</translation>
    </message>
    <message>
        <source>daemon.json is valid</source>
        <translation>daemon.json 有效</translation>
    </message>
    <message>
        <source>Get the installer for the card (NVIDIA-Linux-….run) from nvidia.com into your home on the server, then install it.</source>
        <translation>请从 nvidia.com 下载该显卡的安装程序（NVIDIA-Linux-….run），放到你在服务器上的主目录，然后安装。</translation>
    </message>
    <message>
        <source>Install it. apt needs the components contrib and non-free for that.</source>
        <translation>请安装驱动。apt 需要启用 contrib 和 non-free 组件。</translation>
    </message>
    <message>
        <source>Install it. With no internet, first get the installer for the card (NVIDIA-Linux-….run) from nvidia.com into your home on the server.</source>
        <translation>请安装驱动。如果无法联网，请先从 nvidia.com 下载该显卡的安装程序（NVIDIA-Linux-….run），放到你在服务器上的主目录。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is not installed.</source>
        <translation>未安装 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>NVIDIA cards on the PCI bus: %1</source>
        <translation>PCI 总线上的 NVIDIA 显卡：%1</translation>
    </message>
    <message>
        <source>An unattended upgrade brought this about. To prevent the next, add “%1” to Package-Blacklist in /etc/apt/apt.conf.d/50unattended-upgrades.</source>
        <translation>这是自动升级造成的。为避免再次发生，请把“%1”加入 /etc/apt/apt.conf.d/50unattended-upgrades 的 Package-Blacklist。</translation>
    </message>
    <message>
        <source>No kernel has the module nvidia.</source>
        <translation>所有内核都没有 nvidia 模块。</translation>
    </message>
    <message>
        <source>The NVIDIA driver was lost in a kernel upgrade.</source>
        <translation>内核升级后 NVIDIA 驱动丢失。</translation>
    </message>
    <message>
        <source>Have DKMS build it for this kernel, which takes its headers.</source>
        <translation>请用 DKMS 为当前内核编译驱动，这需要内核头文件。</translation>
    </message>
    <message>
        <source>Running kernel: %1</source>
        <translation>当前内核：%1</translation>
    </message>
    <message>
        <source>The driver is built for: %1</source>
        <translation>驱动适用的内核：%1</translation>
    </message>
    <message>
        <source>The nouveau driver holds the cards.</source>
        <translation>显卡被 nouveau 驱动占用。</translation>
    </message>
    <message>
        <source>Keep it from loading, so that NVIDIA&apos;s can.</source>
        <translation>请禁止加载它，以便加载 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>Secure Boot keeps the NVIDIA driver from loading.</source>
        <translation>安全启动（Secure Boot）阻止了 NVIDIA 驱动加载。</translation>
    </message>
    <message>
        <source>Enrol the key that signed it. At the restart, someone at the server&apos;s console has to choose “Enroll MOK” and type the password you set.</source>
        <translation>请注册为驱动签名的密钥。重启时需要有人在服务器控制台选择“Enroll MOK”，并输入你设置的密码。</translation>
    </message>
    <message>
        <source>Secure Boot is on, and the driver is built for this kernel.</source>
        <translation>安全启动已开启，且驱动已为当前内核编译。</translation>
    </message>
    <message>
        <source>It is built for this kernel. Load it; if that fails, it says why.</source>
        <translation>驱动已为当前内核编译。请加载它；如果失败，会给出原因。</translation>
    </message>
    <message>
        <source>Loaded in the kernel: %1</source>
        <translation>内核中已加载：%1</translation>
    </message>
    <message>
        <source>None; runs use the CPU</source>
        <translation>无，任务将使用 CPU</translation>
    </message>
    <message>
        <source>%1 found, with driver %2</source>
        <translation>找到 %1 块，驱动版本 %2</translation>
    </message>
    <message>
        <source>The driver has lost GPU %1.</source>
        <translation>GPU %1 掉卡了。</translation>
    </message>
    <message>
        <source>Runs leave it out. A restart usually brings it back; if it is lost again, have its power cables, seating and cooling checked.</source>
        <translation>任务不会使用它。重启通常可以恢复；如果再次掉卡，请检查供电线、插槽和散热。</translation>
    </message>
    <message>
        <source>nvidia-smi reaches %1 of %2 cards.</source>
        <translation>共 %2 块显卡，nvidia-smi 能访问其中 %1 块。</translation>
    </message>
    <message>
        <source>nvidia-docker&apos;s package list is still beside the toolkit&apos;s.</source>
        <translation>nvidia-docker 的软件源列表仍与 Toolkit 的并存。</translation>
    </message>
    <message>
        <source>Parts of nvidia-docker 1 are still installed.</source>
        <translation>仍有 nvidia-docker 1 的组件未卸载。</translation>
    </message>
    <message>
        <source>Traindock does not use them, and they get in the way of installing the NVIDIA Container Toolkit. Remove them once no container needs them.</source>
        <translation>Traindock 不使用它们，而且它们会妨碍安装 NVIDIA Container Toolkit。请在没有容器需要时卸载。</translation>
    </message>
    <message>
        <source>“Test connection” tries one</source>
        <translation>点击“测试连接”即可尝试</translation>
    </message>
    <message>
        <source>It got its GPU</source>
        <translation>容器已获得 GPU</translation>
    </message>
    <message>
        <source>A container does not get a GPU.</source>
        <translation>容器无法获得 GPU。</translation>
    </message>
    <message>
        <source>Install the NVIDIA Container Toolkit anew.</source>
        <translation>请重新安装 NVIDIA Container Toolkit。</translation>
    </message>
    <message>
        <source>Docker looks for the toolkit only when it starts. Restart it.</source>
        <translation>Docker 只在启动时查找 Toolkit，请重启 Docker。</translation>
    </message>
    <message>
        <source>The list of CDI devices is older than the driver. Write it anew.</source>
        <translation>CDI 设备列表比驱动旧，请重新生成。</translation>
    </message>
    <message>
        <source>Its control group denies the devices. Unless Docker is rootless, the toolkit&apos;s no-cgroups has to be false.</source>
        <translation>容器的 cgroup 禁止访问这些设备。除非 Docker 是 rootless 模式，否则 Toolkit 的 no-cgroups 必须为 false。</translation>
    </message>
    <message>
        <source>traindock.yaml asks for more than the project&apos;s own folder.</source>
        <translation>traindock.yaml 要求的权限超出了项目目录。</translation>
    </message>
    <message>
        <source>If you agree, confirm it in the window, or pass --trust on the command line.</source>
        <translation>如果同意，请在窗口中确认，或在命令行加上 --trust。</translation>
    </message>
    <message>
        <source>There is no Dockerfile at %1.</source>
        <translation>%1 处没有 Dockerfile。</translation>
    </message>
    <message>
        <source>The dataset folder %1 does not exist on this computer.</source>
        <translation>本机上不存在数据集目录 %1。</translation>
    </message>
    <message>
        <source>Correct its path; a relative one starts at the project&apos;s folder.</source>
        <translation>请更正路径；相对路径从项目目录算起。</translation>
    </message>
    <message>
        <source>The value of the project&apos;s secret %1</source>
        <translation>项目机密变量 %1 的值</translation>
    </message>
    <message>
        <source>The secret %1 is not set, or is not one line of text.</source>
        <translation>机密变量 %1 未设置，或不是单行文本。</translation>
    </message>
    <message>
        <source>Type it when you are asked, or set the environment variable %1 before you start Traindock.</source>
        <translation>请在提示时输入，或在启动 Traindock 前设置环境变量 %1。</translation>
    </message>
    <message>
        <source>Only a training that starts at once can use several servers.</source>
        <translation>只有立即开始的训练才能使用多台服务器。</translation>
    </message>
    <message>
        <source>To evaluate, open a shell or wait for GPUs, choose a single server.</source>
        <translation>如需评估、打开 Shell 或等待 GPU，请只选一台服务器。</translation>
    </message>
    <message>
        <source>Containers with no network cannot train together.</source>
        <translation>没有网络的容器无法协同训练。</translation>
    </message>
    <message>
        <source>Change the project&apos;s network, or choose a single server.</source>
        <translation>请修改项目的网络设置，或只选一台服务器。</translation>
    </message>
    <message>
        <source>You already have a run “%1” on %2.</source>
        <translation>你在 %2 上已有名为“%1”的任务。</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>请换一个名称。</translation>
    </message>
    <message>
        <source>The folder %1 does not exist on %2, or you may not see it.</source>
        <translation>%2 上不存在目录 %1，或你无权查看。</translation>
    </message>
    <message>
        <source>Correct its path. If the data is on this computer, make it a local dataset.</source>
        <translation>请更正路径。如果数据在本机，请把它设为本地数据集。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot list its volumes.</source>
        <translation>%1 上的 Docker 无法列出数据卷。</translation>
    </message>
    <message>
        <source>%1 and %2 are the same computer.</source>
        <translation>%1 和 %2 是同一台机器。</translation>
    </message>
    <message>
        <source>Choose only one of them.</source>
        <translation>请只选其中一个。</translation>
    </message>
    <message>
        <source>The dataset %1 on this computer is empty.</source>
        <translation>本机上的数据集 %1 是空的。</translation>
    </message>
    <message>
        <source>Put the data there, or correct the path.</source>
        <translation>请放入数据，或更正路径。</translation>
    </message>
    <message>
        <source>The dataset %1 on %2 is empty.</source>
        <translation>%2 上的数据集 %1 是空的。</translation>
    </message>
    <message>
        <source>Check the path, and that its disk is mounted. A mistyped “docker run -v” leaves such a folder behind.</source>
        <translation>请检查路径，并确认磁盘已挂载。“docker run -v”写错路径时会留下这样的空目录。</translation>
    </message>
    <message>
        <source>You may not read the dataset %1 on %2.</source>
        <translation>你无权读取 %2 上的数据集 %1。</translation>
    </message>
    <message>
        <source>The code runs as you. Ask its owner for the right to.</source>
        <translation>代码以你的身份运行。请向数据集所有者申请读取权限。</translation>
    </message>
    <message>
        <source>The datasets need at least %1, but %2 on %3 has only %4 free.</source>
        <translation>数据集至少需要 %1，但 %3 上的 %2 仅剩 %4。</translation>
    </message>
    <message>
        <source>%1 on %2 leaves only %3 for checkpoints.</source>
        <translation>%2 上的 %1 只剩 %3 可存放检查点。</translation>
    </message>
    <message>
        <source>Port %1 is in use on %2.</source>
        <translation>%2 的端口 %1 已被占用。</translation>
    </message>
    <message>
        <source>On the host&apos;s network the code cannot have it. Use another port, or a private network.</source>
        <translation>使用宿主机网络时，代码无法监听该端口。请换一个端口，或使用独立网络。</translation>
    </message>
    <message>
        <source>Take -p out of the extra arguments and list the port under Ports, which finds a free one.</source>
        <translation>请从额外参数中去掉 -p，把端口填到“端口”中，这样会自动选择空闲端口。</translation>
    </message>
    <message>
        <source>Trying a container with a GPU…</source>
        <translation>正在测试带 GPU 的容器…</translation>
    </message>
    <message>
        <source>The data file %1 will not exist in the container: %2.</source>
        <translation>容器中将不存在数据配置文件 %1：%2。</translation>
    </message>
    <message>
        <source>Copy it into the image, and check that .dockerignore does not leave it out.</source>
        <translation>请把它复制到镜像中，并确认它没有被 .dockerignore 排除。</translation>
    </message>
    <message>
        <source>Mount the dataset there, or correct the paths in the file; relative ones start at %1.</source>
        <translation>请把数据集挂载到该位置，或更正文件中的路径；相对路径从 %1 算起。</translation>
    </message>
    <message>
        <source>Mount the dataset at %1, or correct the paths in the file.</source>
        <translation>请把数据集挂载到 %1，或更正文件中的路径。</translation>
    </message>
    <message>
        <source>Otherwise YOLO tries the file&apos;s “download”, which fails on a server with no internet.</source>
        <translation>否则 YOLO 会执行文件中的“download”，这在无法联网的服务器上会失败。</translation>
    </message>
    <message>
        <source>The %1 path of %2, %3, will not exist in the container: %4.</source>
        <translation>容器中将不存在 %2 的 %1 路径 %3：%4。</translation>
    </message>
    <message>
        <source>The project asks for MindSpore&apos;s dataset cache, but the image has neither cache_admin nor dataset-cache.</source>
        <translation>项目启用了 MindSpore 数据集缓存，但镜像中既没有 cache_admin 也没有 dataset-cache。</translation>
    </message>
    <message>
        <source>Install a MindSpore that has one in the Dockerfile, or switch the project&apos;s dataset cache off.</source>
        <translation>请在 Dockerfile 中安装带有该工具的 MindSpore，或关闭项目的数据集缓存。</translation>
    </message>
    <message>
        <source>The cache server does not answer.</source>
        <translation>缓存服务器没有响应。</translation>
    </message>
    <message>
        <source>Test again when one is free.</source>
        <translation>请在有空闲 GPU 时重新测试。</translation>
    </message>
    <message>
        <source>%1 failed on %2.</source>
        <translation>%1 在 %2 上运行失败。</translation>
    </message>
    <message>
        <source>%1 works on %2, but computed only on the CPU.</source>
        <translation>%1 可在 %2 上运行，但只用了 CPU 计算。</translation>
    </message>
    <message>
        <source>%1 computed on a GPU of %2.</source>
        <translation>%1 已在 %2 的 GPU 上完成计算。</translation>
    </message>
    <message>
        <source>%1 computed on a GPU of %2: %3.</source>
        <translation>%1 已在 %2 的 GPU 上完成计算：%3。</translation>
    </message>
    <message>
        <source>The test on %1 did not end in %2 minutes.</source>
        <translation>%1 上的测试未能在 %2 分钟内结束。</translation>
    </message>
    <message>
        <source>The test found no PyTorch, TensorFlow or MindSpore in the image.</source>
        <translation>测试未在镜像中找到 PyTorch、TensorFlow 或 MindSpore。</translation>
    </message>
    <message>
        <source>Check the server&apos;s load, and that the image&apos;s entrypoint runs its arguments.</source>
        <translation>请检查服务器负载，并确认镜像的 entrypoint 会执行传给它的参数。</translation>
    </message>
    <message>
        <source>It uses the first python3 or python on the image&apos;s PATH. Install one of them for that Python.</source>
        <translation>测试使用镜像 PATH 中的第一个 python3 或 python。请为该 Python 安装其中一个框架。</translation>
    </message>
    <message>
        <source>The end of its output says why.</source>
        <translation>原因见输出的末尾。</translation>
    </message>
    <message>
        <source>The container got no GPU. %1</source>
        <translation>容器没有分到 GPU。%1</translation>
    </message>
    <message>
        <source>The container was given GPU %1. Use a build of the framework for CUDA, in a version that the server&apos;s driver supports.</source>
        <translation>容器分到了 GPU %1。请使用 CUDA 版的框架，且 CUDA 版本须受服务器驱动支持。</translation>
    </message>
    <message>
        <source>Checking %1…</source>
        <translation>正在检查 %1…</translation>
    </message>
    <message>
        <source>Computing on %1…</source>
        <translation>正在 %1 上计算…</translation>
    </message>
    <message>
        <source>The image does not run on %1: its container ended with code %2.</source>
        <translation>镜像无法在 %1 上运行：容器的退出码为 %2。</translation>
    </message>
    <message>
        <source>Check that it is made for that server&apos;s architecture, and that its entrypoint works.</source>
        <translation>请确认镜像适用于该服务器的架构，且 entrypoint 能正常运行。</translation>
    </message>
    <message>
        <source>Driver %1 on %2</source>
        <translation>%2 上的驱动为 %1</translation>
    </message>
    <message>
        <source>Its Python packages use CUDA %1</source>
        <translation>它的 Python 包使用 CUDA %1</translation>
    </message>
    <message>
        <source>The image needs CUDA %1, and the driver on %2 offers %3.</source>
        <translation>镜像需要 CUDA %1，而 %2 上的驱动支持的是 %3。</translation>
    </message>
    <message>
        <source>The driver on %1 does not meet the image&apos;s requirements.</source>
        <translation>%1 上的驱动不满足镜像的要求。</translation>
    </message>
    <message>
        <source>Use an image with CUDA %1 or older, or have the driver upgraded.</source>
        <translation>请换用 CUDA %1 或更低版本的镜像，或升级驱动。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s hook would refuse the container. Most code works all the same with the variable NVIDIA_DISABLE_REQUIRE=1.</source>
        <translation>NVIDIA 的 hook 会拒绝该容器。设置环境变量 NVIDIA_DISABLE_REQUIRE=1 后，大多数代码仍可运行。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s hook would refuse the container.</source>
        <translation>NVIDIA 的 hook 会拒绝该容器。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s runtime may refuse the container.</source>
        <translation>NVIDIA 运行时可能会拒绝该容器。</translation>
    </message>
    <message>
        <source>Most code works across minor versions; code that is compiled at run time may not.</source>
        <translation>大多数代码可跨次版本运行，但运行时编译的代码未必可以。</translation>
    </message>
    <message>
        <source>It works only through forward compatibility, which takes a data-centre card and a long-term branch of the driver.</source>
        <translation>只能依靠前向兼容运行，这需要数据中心显卡和长期支持分支的驱动。</translation>
    </message>
    <message>
        <source>The code would find no GPU.</source>
        <translation>代码将找不到 GPU。</translation>
    </message>
    <message>
        <source>someone</source>
        <translation>某用户</translation>
    </message>
    <message>
        <source>probably %1</source>
        <translation>可能是 %1</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>任务 %1</translation>
    </message>
    <message>
        <source>container %1</source>
        <translation>容器 %1</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>%1, process %2</source>
        <translation>%1，进程 %2</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>占用</translation>
    </message>
    <message>
        <source>MIG</source>
        <translation>MIG</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Lost</source>
        <translation>掉卡</translation>
    </message>
    <message>
        <source>Nobody holds it</source>
        <translation>无人占用</translation>
    </message>
    <message>
        <source>Its holder cannot be seen</source>
        <translation>看不到占用者</translation>
    </message>
    <message>
        <source>Split into MIG instances</source>
        <translation>已划分为 MIG 实例</translation>
    </message>
    <message>
        <source>The driver does not tell if it is in use</source>
        <translation>驱动未报告是否被占用</translation>
    </message>
    <message>
        <source>The driver has lost it; a restart may bring it back</source>
        <translation>驱动找不到该卡，重启或可恢复</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1/%2 GiB</source>
        <translation>%1/%2 GiB</translation>
    </message>
    <message>
        <source>%1 °C</source>
        <translation>%1 °C</translation>
    </message>
    <message>
        <source>%1/%2 W</source>
        <translation>%1/%2 W</translation>
    </message>
    <message>
        <source>%1 W</source>
        <translation>%1 W</translation>
    </message>
    <message>
        <source>%1 of %2 idle</source>
        <translation>共 %2 块，%1 块空闲</translation>
    </message>
    <message>
        <source>%1 waits for a GPU.</source>
        <translation>%1 正在等待 1 块 GPU。</translation>
    </message>
    <message>
        <source>%1 waits for %2 GPUs.</source>
        <translation>%1 正在等待 %2 块 GPU。</translation>
    </message>
    <message>
        <source>Docker cannot be asked, so containers and runs are not named.</source>
        <translation>无法查询 Docker，因此不显示容器和任务的名称。</translation>
    </message>
    <message>
        <source>nvidia-smi hangs on %1.</source>
        <translation>%1 上的 nvidia-smi 卡住了。</translation>
    </message>
    <message>
        <source>A card or the driver is stuck. Ask the administrator to look for Xid in the kernel&apos;s log, and to restart the server.</source>
        <translation>某块显卡或驱动卡死。请让管理员在内核日志中查找 Xid，并重启服务器。</translation>
    </message>
    <message>
        <source>Docker %1 on %2 has no way to hand out GPUs.</source>
        <translation>%2 上的 Docker %1 无法分配 GPU。</translation>
    </message>
    <message>
        <source>Have nvidia-docker2 installed there, or Docker 19.03 or newer with the NVIDIA Container Toolkit.</source>
        <translation>请在该机器上安装 nvidia-docker2，或安装 Docker 19.03 及以上版本和 NVIDIA Container Toolkit。</translation>
    </message>
    <message>
        <source>Docker on %1 has no way to hand out GPUs.</source>
        <translation>%1 上的 Docker 无法分配 GPU。</translation>
    </message>
    <message>
        <source>Have the package nvidia-container-toolkit installed there, and Docker restarted.</source>
        <translation>请在该机器上安装 nvidia-container-toolkit 包，并重启 Docker。</translation>
    </message>
    <message>
        <source>Through --gpus</source>
        <translation>通过 --gpus</translation>
    </message>
    <message>
        <source>Through --runtime=nvidia</source>
        <translation>通过 --runtime=nvidia</translation>
    </message>
    <message>
        <source>As CDI devices</source>
        <translation>作为 CDI 设备</translation>
    </message>
    <message>
        <source>GPU %1: %2</source>
        <translation>GPU %1：%2</translation>
    </message>
    <message>
        <source>a GPU</source>
        <translation>1 块 GPU</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>%1 块 GPU</translation>
    </message>
    <message>
        <source>The project asks for %1, but %2 has %3.</source>
        <translation>项目需要 %1，但 %2 只有 %3 块。</translation>
    </message>
    <message>
        <source>Ask for fewer, or choose another server.</source>
        <translation>请减少数量，或换一台服务器。</translation>
    </message>
    <message>
        <source>The project asks for %1, but %2 has %3 to pick from.</source>
        <translation>项目需要 %1，但 %2 只有 %3 块可选。</translation>
    </message>
    <message>
        <source>Ask for fewer, choose the cards yourself, or choose another server.</source>
        <translation>请减少数量、手动选卡，或换一台服务器。</translation>
    </message>
    <message>
        <source>The project asks for %1, but %2 has %3 idle.</source>
        <translation>项目需要 %1，但 %2 只有 %3 块空闲。</translation>
    </message>
    <message>
        <source>Use “Start when GPUs are free” (--when-free on the command line), or choose cards to share.</source>
        <translation>请使用“GPU 空闲时启动”（命令行为 --when-free），或指定显卡与他人共用。</translation>
    </message>
    <message>
        <source>The NVIDIA driver on %1 has lost its cards.</source>
        <translation>%1 上的显卡全部掉卡了。</translation>
    </message>
    <message>
        <source>Have the server restarted, or choose another one.</source>
        <translation>请重启服务器，或换一台。</translation>
    </message>
    <message>
        <source>Not all GPUs of %1 work.</source>
        <translation>%1 的部分 GPU 工作异常。</translation>
    </message>
    <message>
        <source>The run gets the others.</source>
        <translation>任务将使用其余的 GPU。</translation>
    </message>
    <message>
        <source>%1 has no GPU %2.</source>
        <translation>%1 没有 GPU %2。</translation>
    </message>
    <message>
        <source>The NVIDIA driver on %1 has lost GPU %2.</source>
        <translation>%1 上的 GPU %2 掉卡了。</translation>
    </message>
    <message>
        <source>Choose from %1.</source>
        <translation>请从 %1 中选择。</translation>
    </message>
    <message>
        <source>The project asks for GPUs, but nvidia-smi finds none on %1.</source>
        <translation>项目需要 GPU，但 nvidia-smi 在 %1 上没有找到。</translation>
    </message>
    <message>
        <source>Choose another server, or run without GPUs.</source>
        <translation>请换一台服务器，或不用 GPU 运行。</translation>
    </message>
    <message>
        <source>Not all chosen GPUs of %1 are idle.</source>
        <translation>%1 上所选的 GPU 并非全部空闲。</translation>
    </message>
    <message>
        <source>The run shares them, and may run out of GPU memory. Ask for a number of GPUs to get idle ones.</source>
        <translation>任务将与他人共用这些 GPU，可能导致显存不足。改为按数量申请即可分到空闲的 GPU。</translation>
    </message>
    <message>
        <source>%1 cannot tell when the chosen GPUs are free.</source>
        <translation>%1 无法判断所选 GPU 何时空闲。</translation>
    </message>
    <message>
        <source>Choose other cards, or start without waiting.</source>
        <translation>请选择其他显卡，或不等待直接启动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver on %1 was upgraded, but the old one is still loaded.</source>
        <translation>%1 上的 NVIDIA 驱动已升级，但加载的仍是旧驱动。</translation>
    </message>
    <message>
        <source>Jobs that are running go on, but new ones get no GPU. Have the server restarted when they have ended.</source>
        <translation>运行中的作业不受影响，但新作业无法使用 GPU。请在它们结束后重启服务器。</translation>
    </message>
    <message>
        <source>The NVIDIA driver on %1 is not loaded.</source>
        <translation>%1 上的 NVIDIA 驱动未加载。</translation>
    </message>
    <message>
        <source>After a kernel upgrade, its module has to be built again. Ask the administrator to reinstall the driver and restart the server.</source>
        <translation>内核升级后需要重新编译驱动模块。请让管理员重装驱动并重启服务器。</translation>
    </message>
    <message>
        <source>Your account may not use the NVIDIA driver on %1.</source>
        <translation>你的账户无权使用 %1 上的 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>Have it added to the group that owns /dev/nvidiactl.</source>
        <translation>请把账户加入 /dev/nvidiactl 所属的组。</translation>
    </message>
    <message>
        <source>The NVIDIA driver on %1 finds no card that it can use.</source>
        <translation>%1 上的 NVIDIA 驱动没有找到可用的显卡。</translation>
    </message>
    <message>
        <source>If the server has GPUs, ask its administrator to look for NVRM in the kernel&apos;s log.</source>
        <translation>如果服务器确有 GPU，请让管理员在内核日志中查找 NVRM。</translation>
    </message>
    <message>
        <source>The NVIDIA driver on %1 does not answer.</source>
        <translation>%1 上的 NVIDIA 驱动没有响应。</translation>
    </message>
    <message>
        <source>Show the details to its administrator. After a driver upgrade, a restart usually helps.</source>
        <translation>请把详情发给管理员。如果刚升级过驱动，重启通常可以解决。</translation>
    </message>
    <message>
        <source>Cannot start a program: %1.</source>
        <translation>无法启动程序：%1。</translation>
    </message>
    <message>
        <source>this computer</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>A command printed more than the %1 MiB that Traindock reads.</source>
        <translation>某条命令的输出超过了 Traindock 的读取上限 %1 MiB。</translation>
    </message>
    <message>
        <source>If this is a folder of millions of files, pack them into archives.</source>
        <translation>如果目录中有数百万个文件，请先打包。</translation>
    </message>
    <message>
        <source>Cannot find the address of %1.</source>
        <translation>无法解析 %1 的地址。</translation>
    </message>
    <message>
        <source>Check its spelling, and your network or VPN.</source>
        <translation>请检查拼写，以及网络或 VPN。</translation>
    </message>
    <message>
        <source>Cannot reach %1 on port %2: %3.</source>
        <translation>无法连接 %1 的端口 %2：%3。</translation>
    </message>
    <message>
        <source>Check the port, and that the service there is running.</source>
        <translation>请检查端口，并确认对应的服务正在运行。</translation>
    </message>
    <message>
        <source>Check the address, your network or VPN, and that the machine is switched on.</source>
        <translation>请检查地址、网络或 VPN，并确认机器已开机。</translation>
    </message>
    <message>
        <source>Cannot open a port on this computer: %1.</source>
        <translation>无法在本机打开端口：%1。</translation>
    </message>
    <message>
        <source>The launcher is %1, with one process for each GPU.</source>
        <translation>启动器为 %1，每块 GPU 一个进程。</translation>
    </message>
    <message>
        <source>The launcher is %1, with one process for each GPU. For the command&apos;s %2 processes, ask for %2 GPUs.</source>
        <translation>启动器为 %1，每块 GPU 一个进程。原命令有 %2 个进程，请申请 %2 块 GPU。</translation>
    </message>
    <message>
        <source>To train on several servers, choose them when you run.</source>
        <translation>如需多机训练，请在运行时选择服务器。</translation>
    </message>
    <message>
        <source>Traindock sets the launcher&apos;s options itself.</source>
        <translation>启动器的选项由 Traindock 设置。</translation>
    </message>
    <message>
        <source>The command reads $%1 where it had the value.</source>
        <translation>命令中原来的值已改为读取 $%1。</translation>
    </message>
    <message>
        <source>The command seems to hold a secret, and traindock.yaml is plain text. Name it under secrets, and write $NAME in its place.</source>
        <translation>命令中似乎含有机密，而 traindock.yaml 是明文。请在 secrets 中声明它，并在原处写 $NAME。</translation>
    </message>
    <message>
        <source>The command keeps its own call of the launcher, so the number of processes does not follow the GPUs.</source>
        <translation>命令保留了自己对启动器的调用，因此进程数不会随 GPU 数量变化。</translation>
    </message>
    <message>
        <source>The command is only arguments for the image&apos;s entrypoint, which a project&apos;s command replaces. Put the program before them.</source>
        <translation>该命令只是镜像 entrypoint 的参数，而项目的命令会取代 entrypoint。请在参数前加上程序名。</translation>
    </message>
    <message>
        <source>The command has a variable or placeholder that your own shell would have filled in. Now the container&apos;s does.</source>
        <translation>命令中的变量或占位符原本由你的 Shell 展开，现在改由容器内的 Shell 展开。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>It seems to hold a secret, and traindock.yaml is plain text.</source>
        <translation>其中似乎含有机密，而 traindock.yaml 是明文。</translation>
    </message>
    <message>
        <source>The command also names the GPUs that it wants.</source>
        <translation>命令中另外指定了要用的 GPU。</translation>
    </message>
    <message>
        <source>%1 names cards of one particular server. The project asks for as many idle ones instead.</source>
        <translation>%1 指定的是某台服务器上的具体显卡。项目改为申请同样数量的空闲显卡。</translation>
    </message>
    <message>
        <source>--gpus 0 is a count, so it asks for no GPU. For the first one, write [0].</source>
        <translation>--gpus 0 表示数量，即不申请 GPU。要用第一块请写 [0]。</translation>
    </message>
    <message>
        <source>If the code needs more than CUDA, set the variable NVIDIA_DRIVER_CAPABILITIES.</source>
        <translation>如果代码需要 CUDA 以外的功能，请设置环境变量 NVIDIA_DRIVER_CAPABILITIES。</translation>
    </message>
    <message>
        <source>It comes with the GPUs.</source>
        <translation>申请 GPU 时会自动带上。</translation>
    </message>
    <message>
        <source>It sets a variable outside the container. Where the command uses it, it is filled in.</source>
        <translation>它设置的是容器外的变量。命令中用到它的地方已代入其值。</translation>
    </message>
    <message>
        <source>Traindock keeps each run&apos;s log.</source>
        <translation>Traindock 会保存每个任务的日志。</translation>
    </message>
    <message>
        <source>It is not part of docker run, so it would not run in the container.</source>
        <translation>它不属于 docker run，不会在容器中执行。</translation>
    </message>
    <message>
        <source>You choose the server at each run.</source>
        <translation>服务器在每次运行时选择。</translation>
    </message>
    <message>
        <source>Typographic dashes and quotes were read as plain ones.</source>
        <translation>排版用的破折号和引号已按半角字符处理。</translation>
    </message>
    <message>
        <source>It is not of the form NAME=value.</source>
        <translation>不符合 NAME=value 的格式。</translation>
    </message>
    <message>
        <source>Choose the GPUs in the project.</source>
        <translation>请在项目中选择 GPU。</translation>
    </message>
    <message>
        <source>Put the real value in place of its variable or placeholder.</source>
        <translation>请把其中的变量或占位符换成实际的值。</translation>
    </message>
    <message>
        <source>%1 is a secret, so no value is kept. It comes from your environment, or you are asked for it when you run.</source>
        <translation>%1 是机密变量，因此不保存它的值。该值取自你的环境变量，或在运行时询问。</translation>
    </message>
    <message>
        <source>CUDA_VISIBLE_DEVICES counts only the GPUs that the run gets. It is simpler to remove it and choose those GPUs.</source>
        <translation>CUDA_VISIBLE_DEVICES 只对任务分到的 GPU 编号。更简单的做法是删除它，直接选择那些 GPU。</translation>
    </message>
    <message>
        <source>Traindock forwards TCP ports, up to %1 in a range.</source>
        <translation>Traindock 只转发 TCP 端口，每个范围最多 %1 个。</translation>
    </message>
    <message>
        <source>%1 would be open to the whole network. Traindock keeps ports on the server&apos;s loopback, and forwards them to you over SSH.</source>
        <translation>%1 会向整个网络开放。Traindock 只把端口绑定在服务器的回环地址上，再通过 SSH 转发给你。</translation>
    </message>
    <message>
        <source>%1 would take port 22 from the server&apos;s own SSH.</source>
        <translation>%1 会抢占服务器自身 SSH 的 22 端口。</translation>
    </message>
    <message>
        <source>%1 publishes port 22, an SSH login to the container. It is left out: each run has a shell in the window.</source>
        <translation>%1 发布了 22 端口，用于 SSH 登录容器。已略去：每个任务在窗口中都有 Shell。</translation>
    </message>
    <message>
        <source>Port 6006 is TensorBoard&apos;s, which Traindock starts and shows as the dashboard.</source>
        <translation>6006 是 TensorBoard 的端口，Traindock 会启动它并显示为仪表盘。</translation>
    </message>
    <message>
        <source>With %1, every port that the code listens on is open to the network.</source>
        <translation>使用 %1 时，代码监听的所有端口都会向网络开放。</translation>
    </message>
    <message>
        <source>The code runs as your account on the server, or as root.</source>
        <translation>代码以你在服务器上的账户或 root 身份运行。</translation>
    </message>
    <message>
        <source>The file is not read. Enter its lines as variables, and its passwords and tokens as secrets.</source>
        <translation>不会读取该文件。请把其中各行填为环境变量，密码和令牌填为机密变量。</translation>
    </message>
    <message>
        <source>It would start a training afresh when it ends.</source>
        <translation>它会在训练结束后从头再训练一遍。</translation>
    </message>
    <message>
        <source>%1 would open all the image&apos;s ports to the network. It is left out; name the ports that you need.</source>
        <translation>%1 会向网络开放镜像的所有端口。已略去，请列出你需要的端口。</translation>
    </message>
    <message>
        <source>%1 takes down walls between the code and the server, and training seldom needs that. Remove it from the extra arguments unless you do.</source>
        <translation>%1 会解除代码与服务器之间的隔离，训练很少需要这样做。如无必要，请从额外参数中删除。</translation>
    </message>
    <message>
        <source>--%1 is no option that Traindock knows of. Check it among the extra arguments.</source>
        <translation>Traindock 不认识选项 --%1。请在额外参数中核对。</translation>
    </message>
    <message>
        <source>Traindock sees to this itself.</source>
        <translation>这由 Traindock 自行处理。</translation>
    </message>
    <message>
        <source>“%1” stands in the place of the image, but is not an image&apos;s name.</source>
        <translation>“%1”位于镜像名的位置，但不是镜像名。</translation>
    </message>
    <message>
        <source>Put the real name in place of its variable or placeholder.</source>
        <translation>请把其中的变量或占位符换成实际的名称。</translation>
    </message>
    <message>
        <source>Check the option before it, and put paths with spaces in quotes.</source>
        <translation>请检查它前面的选项，含空格的路径要加引号。</translation>
    </message>
    <message>
        <source>The text is too long: the limits are %1 KiB and %2 options.</source>
        <translation>文本太长：上限为 %1 KiB 和 %2 个选项。</translation>
    </message>
    <message>
        <source>Risk</source>
        <translation>风险</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>已略去</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>There is no docker run in the text.</source>
        <translation>文本中没有 docker run。</translation>
    </message>
    <message>
        <source>The project runs %1 as it is, and no longer builds its own folder into an image.</source>
        <translation>项目将直接运行 %1，不再把自己的目录构建成镜像。</translation>
    </message>
    <message>
        <source>%1 hands the code Docker&apos;s socket, and with it the whole server. Remove the mount unless the code starts containers.</source>
        <translation>%1 会把 Docker 套接字交给代码，等于交出整台服务器。除非代码需要启动容器，否则请删除该挂载。</translation>
    </message>
    <message>
        <source>%1 shows the code every file of the server.</source>
        <translation>%1 会让代码看到服务器上的所有文件。</translation>
    </message>
    <message>
        <source>%1 looks reversed: the server&apos;s folder comes first, and the container&apos;s second.</source>
        <translation>%1 似乎写反了：服务器目录在前，容器目录在后。</translation>
    </message>
    <message>
        <source>%1 is a dataset, so it is read-only. Make it writable if the code writes there.</source>
        <translation>%1 是数据集，因此只读。如果代码要写入，请设为可写。</translation>
    </message>
    <message>
        <source>%1 is uploaded from this computer before each run, and mounted at %2.</source>
        <translation>%1 会在每次运行前从本机上传，并挂载到 %2。</translation>
    </message>
    <message>
        <source>The project&apos;s folder</source>
        <translation>项目目录</translation>
    </message>
    <message>
        <source>This is a Windows path. Add the folder as a dataset.</source>
        <translation>这是 Windows 路径。请把该目录添加为数据集。</translation>
    </message>
    <message>
        <source>Put the real path in place of its variable or placeholder.</source>
        <translation>请把其中的变量或占位符换成实际的路径。</translation>
    </message>
    <message>
        <source>Each run gets enough shared memory of its own.</source>
        <translation>每个任务都有足够的独立共享内存。</translation>
    </message>
    <message>
        <source>The path in the container has to start with /.</source>
        <translation>容器内的路径必须以 / 开头。</translation>
    </message>
    <message>
        <source>“%1” of %2</source>
        <translation>%2 中的“%1”</translation>
    </message>
    <message>
        <source>A mount is only read-only or writable.</source>
        <translation>挂载只区分只读和可写。</translation>
    </message>
    <message>
        <source>The command starts in %1, where the code seems to be mounted.</source>
        <translation>命令从 %1 启动，代码似乎挂载在那里。</translation>
    </message>
    <message>
        <source>%1 lies in a read-only mount, so the outputs folder is /outputs. Have the code write there.</source>
        <translation>%1 位于只读挂载中，因此输出目录为 /outputs。请让代码写到那里。</translation>
    </message>
    <message>
        <source>Check that you have pasted the whole command, and nothing else.</source>
        <translation>请确认粘贴的是完整的命令，且不含其他内容。</translation>
    </message>
    <message>
        <source>“%1” is not an option of docker run.</source>
        <translation>“%1”不是 docker run 的选项。</translation>
    </message>
    <message>
        <source>Correct it, or remove it.</source>
        <translation>请更正或删除。</translation>
    </message>
    <message>
        <source>The command names no image.</source>
        <translation>命令中没有指定镜像。</translation>
    </message>
    <message>
        <source>Check that you have pasted all of it, and that each option has its value.</source>
        <translation>请确认命令粘贴完整，且每个选项都带有值。</translation>
    </message>
    <message>
        <source>Cannot find out about your account on %1.</source>
        <translation>无法获取你在 %1 上的账户信息。</translation>
    </message>
    <message>
        <source>It needs a home folder and the usual tools (coreutils).</source>
        <translation>账户需要有主目录和常用工具（coreutils）。</translation>
    </message>
    <message>
        <source>The build would copy at least %1 to Docker, most of all from “%2”.</source>
        <translation>构建时至少要向 Docker 复制 %1，其中“%2”占得最多。</translation>
    </message>
    <message>
        <source>If the image does not need it, add that name to %1. Data is better as a dataset, which is uploaded once.</source>
        <translation>如果镜像不需要它，请把该名称加入 %1。数据最好设为数据集，只需上传一次。</translation>
    </message>
    <message>
        <source>traindock.yaml, line %1: This is not UTF-8 text.</source>
        <translation>traindock.yaml 第 %1 行：不是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>Save the file with the encoding UTF-8.</source>
        <translation>请以 UTF-8 编码保存该文件。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>目录 %1 不存在。</translation>
    </message>
    <message>
        <source>Name the project&apos;s folder, the one that holds traindock.yaml.</source>
        <translation>请指定项目目录，即 traindock.yaml 所在的目录。</translation>
    </message>
    <message>
        <source>%1 has no traindock.yaml.</source>
        <translation>%1 中没有 traindock.yaml。</translation>
    </message>
    <message>
        <source>Open the folder in the Traindock window, which proposes one, or run “traindock-cli init” on it.</source>
        <translation>请在 Traindock 窗口中打开该目录以获得建议配置，或对它执行“traindock-cli init”。</translation>
    </message>
    <message>
        <source>These values cannot be written as YAML.</source>
        <translation>这些值无法写成 YAML。</translation>
    </message>
    <message>
        <source>Remove unusual characters, or edit traindock.yaml by hand.</source>
        <translation>请删除特殊字符，或手动编辑 traindock.yaml。</translation>
    </message>
    <message>
        <source>The folder is large, and only a part of it was read.</source>
        <translation>目录很大，只读取了一部分。</translation>
    </message>
    <message>
        <source>No file looks like the training script, so enter the command.</source>
        <translation>没有找到像训练脚本的文件，请填写命令。</translation>
    </message>
    <message>
        <source>The requirements name %1.</source>
        <translation>依赖中包含 %1。</translation>
    </message>
    <message>
        <source>%1 looks like the training script.</source>
        <translation>%1 看起来是训练脚本。</translation>
    </message>
    <message>
        <source>It gets one idle GPU.</source>
        <translation>将分配一块空闲 GPU。</translation>
    </message>
    <message>
        <source>The code uses MPI, so mpirun starts a process for each GPU.</source>
        <translation>代码使用 MPI，因此由 mpirun 为每块 GPU 启动一个进程。</translation>
    </message>
    <message>
        <source>The code starts its own processes, so it needs no launcher.</source>
        <translation>代码会自行启动进程，因此不需要启动器。</translation>
    </message>
    <message>
        <source>The code reads LOCAL_RANK, so torchrun starts a process for each GPU.</source>
        <translation>代码读取 LOCAL_RANK，因此由 torchrun 为每块 GPU 启动一个进程。</translation>
    </message>
    <message>
        <source>The code takes --local_rank, so torch.distributed.launch starts a process for each GPU.</source>
        <translation>代码接受 --local_rank，因此由 torch.distributed.launch 为每块 GPU 启动一个进程。</translation>
    </message>
    <message>
        <source>The code joins a process group, so torchrun starts a process for each GPU.</source>
        <translation>代码会加入进程组，因此由 torchrun 为每块 GPU 启动一个进程。</translation>
    </message>
    <message>
        <source>MindSpore&apos;s dashboard is MindInsight.</source>
        <translation>MindSpore 的仪表盘是 MindInsight。</translation>
    </message>
    <message>
        <source>%1 looks like a dataset, so it is uploaded and mounted read-only.</source>
        <translation>%1 看起来是数据集，因此会上传并以只读方式挂载。</translation>
    </message>
    <message>
        <source>The images that %1 names are on this computer.</source>
        <translation>%1 所指的图片在本机上。</translation>
    </message>
    <message>
        <source>No data file&apos;s images are on this computer. Put yours after --data, and add its folder as a dataset.</source>
        <translation>各数据配置文件所指的图片都不在本机上。请把你的配置文件写在 --data 后，并把图片目录添加为数据集。</translation>
    </message>
    <message>
        <source>traindock.yaml, line %1: %2</source>
        <translation>traindock.yaml 第 %1 行：%2</translation>
    </message>
    <message>
        <source>“%1” must be a single value.</source>
        <translation>“%1”必须是单个值。</translation>
    </message>
    <message>
        <source>Put it on one line, in quotes if it has brackets or colons.</source>
        <translation>请写在一行内；含括号或冒号时要加引号。</translation>
    </message>
    <message>
        <source>The value of “%1” is longer than 16 KiB or is not text.</source>
        <translation>“%1”的值超过 16 KiB，或不是文本。</translation>
    </message>
    <message>
        <source>Move it into a file in the image.</source>
        <translation>请把它移到镜像内的文件中。</translation>
    </message>
    <message>
        <source>“%1” has more than %2 entries.</source>
        <translation>“%1”超过了 %2 项。</translation>
    </message>
    <message>
        <source>Use fewer.</source>
        <translation>请减少数量。</translation>
    </message>
    <message>
        <source>“%1” must hold keys with values.</source>
        <translation>“%1”的内容必须是键值对。</translation>
    </message>
    <message>
        <source>Write it like this: %1</source>
        <translation>请这样写：%1</translation>
    </message>
    <message>
        <source>There is no key “%1”.</source>
        <translation>没有“%1”这个键。</translation>
    </message>
    <message>
        <source>The keys here are: %1.</source>
        <translation>此处可用的键：%1。</translation>
    </message>
    <message>
        <source>“%1” is given twice.</source>
        <translation>“%1”出现了两次。</translation>
    </message>
    <message>
        <source>Remove one.</source>
        <translation>请删除一个。</translation>
    </message>
    <message>
        <source>“%1” is not a value of “%2”.</source>
        <translation>“%1”不是“%2”的有效值。</translation>
    </message>
    <message>
        <source>Use one of: %1.</source>
        <translation>可用的值：%1。</translation>
    </message>
    <message>
        <source>An image is either used as it is or built.</source>
        <translation>镜像要么直接使用，要么构建，只能选其一。</translation>
    </message>
    <message>
        <source>Keep “use”, or keep “build” with its options.</source>
        <translation>请只保留“use”，或只保留“build”及其选项。</translation>
    </message>
    <message>
        <source>Write true or false.</source>
        <translation>请写 true 或 false。</translation>
    </message>
    <message>
        <source>Each of “%1” needs “at”, and either “server” or “%2”.</source>
        <translation>“%1”的每一项都需要“at”，以及“server”和“%2”中的一个。</translation>
    </message>
    <message>
        <source>This release of Traindock reads format version %1, not “%2”.</source>
        <translation>此版本的 Traindock 读取的格式版本是 %1，而不是“%2”。</translation>
    </message>
    <message>
        <source>Update Traindock, or correct the number.</source>
        <translation>请更新 Traindock，或更正版本号。</translation>
    </message>
    <message>
        <source>This line is indented with a tab.</source>
        <translation>该行使用了制表符缩进。</translation>
    </message>
    <message>
        <source>YAML needs spaces.</source>
        <translation>YAML 必须用空格缩进。</translation>
    </message>
    <message>
        <source>This line has a no-break or full-width space.</source>
        <translation>该行含有不换行空格或全角空格。</translation>
    </message>
    <message>
        <source>Type a plain space in its place.</source>
        <translation>请换成半角空格。</translation>
    </message>
    <message>
        <source>This line has a full-width colon.</source>
        <translation>该行含有全角冒号。</translation>
    </message>
    <message>
        <source>Type a plain colon and a space in its place.</source>
        <translation>请换成半角冒号加一个空格。</translation>
    </message>
    <message>
        <source>This line is a Markdown fence.</source>
        <translation>该行是 Markdown 的代码块标记。</translation>
    </message>
    <message>
        <source>Remove the lines that begin with ```.</source>
        <translation>请删除以 ``` 开头的行。</translation>
    </message>
    <message>
        <source>A second YAML document begins here.</source>
        <translation>这里开始了第二个 YAML 文档。</translation>
    </message>
    <message>
        <source>Remove this line; the file describes one project.</source>
        <translation>请删除该行；一个文件只描述一个项目。</translation>
    </message>
    <message>
        <source>The file nests too deeply.</source>
        <translation>文件嵌套过深。</translation>
    </message>
    <message>
        <source>This is not valid YAML (%1).</source>
        <translation>不是有效的 YAML（%1）。</translation>
    </message>
    <message>
        <source>Check the indentation, brackets and quotes here and just above. A value that holds “: ” needs quotes.</source>
        <translation>请检查此处及上方的缩进、括号和引号。含有“: ”的值需要加引号。</translation>
    </message>
    <message>
        <source>“%1” is not a variable name.</source>
        <translation>“%1”不是有效的变量名。</translation>
    </message>
    <message>
        <source>Use letters, digits and underscores, and start with a letter.</source>
        <translation>请使用英文字母、数字和下划线，并以字母开头。</translation>
    </message>
    <message>
        <source>The variable %1 is given twice.</source>
        <translation>变量 %1 出现了两次。</translation>
    </message>
    <message>
        <source>“%1” is not an image name.</source>
        <translation>“%1”不是有效的镜像名。</translation>
    </message>
    <message>
        <source>Write it in lower case, like pytorch/pytorch:latest.</source>
        <translation>请使用小写，如 pytorch/pytorch:latest。</translation>
    </message>
    <message>
        <source>The folder to build is missing.</source>
        <translation>缺少构建目录。</translation>
    </message>
    <message>
        <source>Name the folder with the Dockerfile; “.” is the project&apos;s own.</source>
        <translation>请指定 Dockerfile 所在的目录；“.”表示项目目录。</translation>
    </message>
    <message>
        <source>The folder in the container is missing.</source>
        <translation>缺少容器内的目录。</translation>
    </message>
    <message>
        <source>Name the folder as the code knows it, such as “data” or “runs”.</source>
        <translation>请按代码中的写法指定目录，如“data”或“runs”。</translation>
    </message>
    <message>
        <source>A folder mounted at “%1” would hide the image&apos;s code.</source>
        <translation>挂载到“%1”的目录会遮住镜像中的代码。</translation>
    </message>
    <message>
        <source>Use a folder of its own, such as “data” or “runs”.</source>
        <translation>请使用单独的目录，如“data”或“runs”。</translation>
    </message>
    <message>
        <source>“~” has no meaning in the container path “%1”.</source>
        <translation>“~”在容器路径“%1”中没有意义。</translation>
    </message>
    <message>
        <source>Write it in full, or relative to the image&apos;s WORKDIR.</source>
        <translation>请写完整路径，或相对于镜像 WORKDIR 的路径。</translation>
    </message>
    <message>
        <source>Two folders are mounted at “%1”.</source>
        <translation>有两个目录都挂载到“%1”。</translation>
    </message>
    <message>
        <source>Give each dataset, and the outputs, a folder of its own.</source>
        <translation>请为每个数据集和输出分别指定目录。</translation>
    </message>
    <message>
        <source>A dataset or mount has no path.</source>
        <translation>有数据集或挂载缺少路径。</translation>
    </message>
    <message>
        <source>Name its folder, or remove it.</source>
        <translation>请指定它的目录，或删除它。</translation>
    </message>
    <message>
        <source>The server path “%1” is not absolute.</source>
        <translation>服务器路径“%1”不是绝对路径。</translation>
    </message>
    <message>
        <source>Start it with / or ~/, or make it a local dataset.</source>
        <translation>请以 / 或 ~/ 开头，或把它设为本地数据集。</translation>
    </message>
    <message>
        <source>“%1” is not the name of a volume.</source>
        <translation>“%1”不是有效的数据卷名。</translation>
    </message>
    <message>
        <source>Use two or more letters, digits, dots, dashes and underscores.</source>
        <translation>请使用英文字母、数字、点、连字符和下划线，至少两个字符。</translation>
    </message>
    <message>
        <source>“%1” is not an option of Docker.</source>
        <translation>“%1”不是 Docker 的选项。</translation>
    </message>
    <message>
        <source>Write it like this: --cap-add SYS_PTRACE</source>
        <translation>请这样写：--cap-add SYS_PTRACE</translation>
    </message>
    <message>
        <source>“%1” cannot be an extra argument.</source>
        <translation>“%1”不能用作额外参数。</translation>
    </message>
    <message>
        <source>Remove it. Traindock names, starts and removes the container itself.</source>
        <translation>请删除它。容器的命名、启动和删除由 Traindock 负责。</translation>
    </message>
    <message>
        <source>The command does not say where the checkpoint goes.</source>
        <translation>命令中没有标出检查点的位置。</translation>
    </message>
    <message>
        <source>Write %1 in the place of its path.</source>
        <translation>请在检查点路径处写 %1。</translation>
    </message>
    <message>
        <source>The working folder “%1” is not absolute.</source>
        <translation>工作目录“%1”不是绝对路径。</translation>
    </message>
    <message>
        <source>Start it with /, or leave it out to use the image&apos;s.</source>
        <translation>请以 / 开头，或留空以使用镜像的工作目录。</translation>
    </message>
    <message>
        <source>A container with no network has no ports to forward.</source>
        <translation>没有网络的容器无法转发端口。</translation>
    </message>
    <message>
        <source>Remove the ports, or give it a network.</source>
        <translation>请删除端口，或为容器启用网络。</translation>
    </message>
    <message>
        <source>“%1” is not a size.</source>
        <translation>“%1”不是有效的大小。</translation>
    </message>
    <message>
        <source>Write it like 512m or 8g.</source>
        <translation>请写成 512m 或 8g 的形式。</translation>
    </message>
    <message>
        <source>“%1” is less than 6 MiB; a bare number counts bytes.</source>
        <translation>“%1”小于 6 MiB；不带单位的数字按字节计。</translation>
    </message>
    <message>
        <source>“%1” is not a choice of GPUs.</source>
        <translation>“%1”不是有效的 GPU 设置。</translation>
    </message>
    <message>
        <source>Write 0, a count such as 2, all, or a list of different indexes such as [0, 1].</source>
        <translation>请写 0、数量（如 2）、all，或不重复的编号列表（如 [0, 1]）。</translation>
    </message>
    <message>
        <source>“%1” is not a time of up to an hour.</source>
        <translation>“%1”不是一小时以内的时长。</translation>
    </message>
    <message>
        <source>Write it like 90s or 5m.</source>
        <translation>请写成 90s 或 5m 的形式。</translation>
    </message>
    <message>
        <source>“%1” is not a number of CPU cores.</source>
        <translation>“%1”不是有效的 CPU 核数。</translation>
    </message>
    <message>
        <source>Write it like 8 or 1.5.</source>
        <translation>请写成 8 或 1.5 的形式。</translation>
    </message>
    <message>
        <source>“%1” is not a port.</source>
        <translation>“%1”不是有效的端口。</translation>
    </message>
    <message>
        <source>Write only the port in the container, such as 8888. Traindock chooses the server&apos;s.</source>
        <translation>只需写容器内的端口，如 8888。服务器端口由 Traindock 选择。</translation>
    </message>
    <message>
        <source>The project needs a short name.</source>
        <translation>项目需要一个简短的名称。</translation>
    </message>
    <message>
        <source>Use one line of 1 to 100 characters.</source>
        <translation>请使用 1 到 100 个字符的单行文本。</translation>
    </message>
    <message>
        <source>%1 is a link, or is not UTF-8 text.</source>
        <translation>%1 是链接，或不是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>Make it a plain UTF-8 file, or remove it.</source>
        <translation>请把它改为普通的 UTF-8 文件，或删除它。</translation>
    </message>
    <message>
        <source>The project uses the image %1, and builds none.</source>
        <translation>项目直接使用镜像 %1，不构建镜像。</translation>
    </message>
    <message>
        <source>To use a template, set it to build its folder.</source>
        <translation>要使用模板，请把项目设为从目录构建。</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 已存在。</translation>
    </message>
    <message>
        <source>To start afresh from a template, rename or delete it.</source>
        <translation>要用模板重新生成，请先重命名或删除它。</translation>
    </message>
    <message>
        <source>Build an image from %1, outside the project&apos;s folder.</source>
        <translation>从项目目录之外的 %1 构建镜像。</translation>
    </message>
    <message>
        <source>Upload %1, outside the project&apos;s folder.</source>
        <translation>上传项目目录之外的 %1。</translation>
    </message>
    <message>
        <source>Let the code use the server&apos;s volume %1.</source>
        <translation>允许代码使用服务器的数据卷 %1。</translation>
    </message>
    <message>
        <source>Let the code change the server&apos;s %1.</source>
        <translation>允许代码修改服务器上的 %1。</translation>
    </message>
    <message>
        <source>Let the code read the server&apos;s %1.</source>
        <translation>允许代码读取服务器上的 %1。</translation>
    </message>
    <message>
        <source>Share the server&apos;s network (%1).</source>
        <translation>共用服务器的网络（%1）。</translation>
    </message>
    <message>
        <source>Share the server&apos;s shared memory (%1).</source>
        <translation>共用服务器的共享内存（%1）。</translation>
    </message>
    <message>
        <source>Pass Docker these arguments: %1</source>
        <translation>向 Docker 传递这些参数：%1</translation>
    </message>
    <message>
        <source>Give the code your secret %1.</source>
        <translation>把你的机密变量 %1 交给代码。</translation>
    </message>
    <message>
        <source>GPU %1: %2% load, %3</source>
        <translation>GPU %1：利用率 %2%，%3</translation>
    </message>
    <message>
        <source>The run does not use GPU %1.</source>
        <translation>任务没有使用 GPU %1。</translation>
    </message>
    <message>
        <source>Unless it is still preparing data, it computes on the CPU. Check that the code moves the model to the GPU, and test the image on this server.</source>
        <translation>除非还在准备数据，否则它是在用 CPU 计算。请确认代码把模型移到了 GPU 上，并在该服务器上测试镜像。</translation>
    </message>
    <message>
        <source>Several GPUs need a launcher such as torchrun and code that is written for it. Otherwise ask for fewer, and leave the rest to others.</source>
        <translation>多卡训练需要 torchrun 等启动器，代码也要相应支持。否则请少申请几块，把其余的留给别人。</translation>
    </message>
    <message>
        <source>The GPUs are unevenly loaded.</source>
        <translation>各 GPU 负载不均。</translation>
    </message>
    <message>
        <source>DataParallel leaves most work to the first card; DistributedDataParallel does not. With that, look for work that only one rank does, such as validation, and for another job on a card.</source>
        <translation>DataParallel 会把大部分工作压在第一块卡上，DistributedDataParallel 则不会。如果已经在用后者，请排查是否有只由一个 rank 执行的工作（如验证），或某块卡上还有其他作业。</translation>
    </message>
    <message>
        <source>%1 is on %2</source>
        <translation>%1 位于 %2</translation>
    </message>
    <message>
        <source>Copy the dataset to a local disk of the server.</source>
        <translation>请把数据集复制到服务器的本地磁盘。</translation>
    </message>
    <message>
        <source>No dataset is mounted, so the data comes through Docker&apos;s overlay or the network. Mount it from a local disk.</source>
        <translation>没有挂载数据集，数据是经 Docker 的 overlay 或网络读取的。请从本地磁盘挂载。</translation>
    </message>
    <message>
        <source>%1 of %2 cores in use</source>
        <translation>共 %2 核，已用 %1 核</translation>
    </message>
    <message>
        <source>The cores are all busy: decode or resize the data beforehand.</source>
        <translation>CPU 核心已全部占满：请预先解码或缩放数据。</translation>
    </message>
    <message>
        <source>There are cores to spare: use more data-loader workers.</source>
        <translation>还有空闲的 CPU 核心：请增加 DataLoader worker。</translation>
    </message>
    <message>
        <source>Shared memory: %1</source>
        <translation>共享内存：%1</translation>
    </message>
    <message>
        <source>Workers need more shared memory than the run has.</source>
        <translation>worker 需要的共享内存超过了任务现有的量。</translation>
    </message>
    <message>
        <source>The GPUs spend much time waiting for data.</source>
        <translation>GPU 有大量时间在等待数据。</translation>
    </message>
    <message>
        <source>Memory is nearly used up.</source>
        <translation>内存即将耗尽。</translation>
    </message>
    <message>
        <source>When it runs out, the kernel kills a process. Use fewer workers, or cache less.</source>
        <translation>耗尽时内核会杀掉进程。请减少 worker 或缓存。</translation>
    </message>
    <message>
        <source>Memory: %1</source>
        <translation>内存：%1</translation>
    </message>
    <message>
        <source>Shared memory is nearly used up.</source>
        <translation>共享内存即将耗尽。</translation>
    </message>
    <message>
        <source>When it runs out, data-loader workers die with a bus error. Give the run more, or use fewer workers.</source>
        <translation>耗尽时 DataLoader worker 会因 bus error 退出。请调大共享内存，或减少 worker。</translation>
    </message>
    <message>
        <source>Free for outputs: %1</source>
        <translation>输出可用空间：%1</translation>
    </message>
    <message>
        <source>Free for Docker: %1</source>
        <translation>Docker 可用空间：%1</translation>
    </message>
    <message>
        <source>The disk is nearly full.</source>
        <translation>磁盘快满了。</translation>
    </message>
    <message>
        <source>The next checkpoint may not fit. Delete old runs or images now.</source>
        <translation>下一个检查点可能存不下。请立即删除旧任务或旧镜像。</translation>
    </message>
    <message>
        <source>The run has shown no progress for %1.</source>
        <translation>任务已有 %1没有进展。</translation>
    </message>
    <message>
        <source>It may wait for a download, for a question to be answered, or for a rank that has died. “py-spy dump” in the Shell tab shows where.</source>
        <translation>它可能在等待下载、等待输入，或等待已经退出的 rank。在“Shell”标签页执行“py-spy dump”可查看卡在哪里。</translation>
    </message>
    <message>
        <source>No new log line, and no changed output</source>
        <translation>没有新日志，输出也没有变化</translation>
    </message>
    <message>
        <source>The last value of %1 is NaN</source>
        <translation>%1 的最新值为 NaN</translation>
    </message>
    <message>
        <source>The loss has become NaN.</source>
        <translation>loss 已变为 NaN。</translation>
    </message>
    <message>
        <source>The model no longer learns. Stop, and resume from an earlier checkpoint with a lower learning rate, gradient clipping or bfloat16.</source>
        <translation>模型已无法继续学习。请停止任务，从更早的检查点续训，并降低学习率、使用梯度裁剪或 bfloat16。</translation>
    </message>
    <message>
        <source>The code saves files outside its outputs folder.</source>
        <translation>代码把文件保存在了输出目录之外。</translation>
    </message>
    <message>
        <source>They exist only in the container. Once the run has ended, its page offers to rescue them. For the next run, correct the project&apos;s outputs.</source>
        <translation>这些文件只存在于容器中。任务结束后，可在任务页面把它们找回。下次运行前请更正项目的输出目录。</translation>
    </message>
    <message>
        <source>%1, with uncommitted changes</source>
        <translation>%1，有未提交的修改</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>所有者</translation>
    </message>
    <message>
        <source>%1 is in no folder that is mounted in %2, and cannot be reached from outside it.</source>
        <translation>%1 不在 %2 挂载的任何目录中，无法从容器外访问。</translation>
    </message>
    <message>
        <source>Name a log folder in a bind mount or a volume.</source>
        <translation>请指定位于绑定挂载或数据卷中的日志目录。</translation>
    </message>
    <message>
        <source>There is no container “%1” on %2.</source>
        <translation>%2 上没有容器“%1”。</translation>
    </message>
    <message>
        <source>Check the name against the server&apos;s Containers tab, or “docker ps”.</source>
        <translation>请对照服务器的“容器”标签页或“docker ps”检查名称。</translation>
    </message>
    <message>
        <source>%1 belongs to a run already.</source>
        <translation>%1 已属于某个任务。</translation>
    </message>
    <message>
        <source>Open it on the Runs page.</source>
        <translation>请在“任务”页打开它。</translation>
    </message>
    <message>
        <source>%1 has written no folder “%2”.</source>
        <translation>%1 没有写入过目录“%2”。</translation>
    </message>
    <message>
        <source>Give the folder as the code in the container sees it.</source>
        <translation>请按容器内代码看到的路径填写目录。</translation>
    </message>
    <message>
        <source>There is no “%1” among the outputs of %2.</source>
        <translation>%2 的输出中没有“%1”。</translation>
    </message>
    <message>
        <source>Give its path as the run&apos;s Files tab shows it.</source>
        <translation>请按任务的“文件”标签页所示填写路径。</translation>
    </message>
    <message>
        <source>Copying %1 into the new run…</source>
        <translation>正在把 %1 复制到新任务…</translation>
    </message>
    <message>
        <source>Cannot copy %1 into the new run on %2.</source>
        <translation>无法把 %1 复制到 %2 上的新任务。</translation>
    </message>
    <message>
        <source>Check the free space and your quota there.</source>
        <translation>请检查该机器的剩余空间和你的配额。</translation>
    </message>
    <message>
        <source>Cannot make a folder in %1.</source>
        <translation>无法在 %1 中创建目录。</translation>
    </message>
    <message>
        <source>Free some space on this computer, then try again.</source>
        <translation>请在本机释放一些空间后重试。</translation>
    </message>
    <message>
        <source>The checks have warnings, so nothing was sent.</source>
        <translation>检查有警告，因此未发送任何内容。</translation>
    </message>
    <message>
        <source>Put right what they name, or run without --strict.</source>
        <translation>请解决警告中的问题，或去掉 --strict 再运行。</translation>
    </message>
    <message>
        <source>Building the image…</source>
        <translation>正在构建镜像…</translation>
    </message>
    <message>
        <source>The image %1 is not on %2, and cannot come from here: %3</source>
        <translation>%2 上没有镜像 %1，也无法从本机传输：%3</translation>
    </message>
    <message>
        <source>Pulling %1…</source>
        <translation>正在拉取 %1…</translation>
    </message>
    <message>
        <source>Checking the project and %1…</source>
        <translation>正在检查项目和 %1…</translation>
    </message>
    <message>
        <source>The launcher %1 needs a command like “python train.py”.</source>
        <translation>启动器 %1 需要形如“python train.py”的命令。</translation>
    </message>
    <message>
        <source>Change the command, or choose no launcher and call it yourself.</source>
        <translation>请修改命令，或不选启动器，自己在命令中调用。</translation>
    </message>
    <message>
        <source>The launcher %1 needs %2, which the image does not seem to have.</source>
        <translation>启动器 %1 需要 %2，但镜像中似乎没有。</translation>
    </message>
    <message>
        <source>Install it in the Dockerfile, or choose no launcher. If your command switches to another environment first, all is well.</source>
        <translation>请在 Dockerfile 中安装，或不选启动器。如果你的命令会先切换到其他环境，则无需理会。</translation>
    </message>
    <message>
        <source>A folder mounted at “%1” would hide the image&apos;s code in %2.</source>
        <translation>挂载到“%1”的目录会遮住镜像中位于 %2 的代码。</translation>
    </message>
    <message>
        <source>Neither the project nor its image says what to run.</source>
        <translation>项目和镜像都没有指定要运行的命令。</translation>
    </message>
    <message>
        <source>Set the command, such as “python train.py”.</source>
        <translation>请设置命令，如“python train.py”。</translation>
    </message>
    <message>
        <source>The outputs folder %1 lies in the dataset at %2, which is read-only.</source>
        <translation>输出目录 %1 位于只读的数据集 %2 中。</translation>
    </message>
    <message>
        <source>%1 has no part of the run %2.</source>
        <translation>%1 上没有任务 %2 的节点。</translation>
    </message>
    <message>
        <source>It was deleted there, or the name stands for another server here.</source>
        <translation>它已在那里被删除，或该名称在本机指向另一台服务器。</translation>
    </message>
    <message>
        <source>%1 has no free port from 20000 to 29999.</source>
        <translation>%1 在 20000 到 29999 之间没有空闲端口。</translation>
    </message>
    <message>
        <source>Try again later, or choose another server.</source>
        <translation>请稍后重试，或换一台服务器。</translation>
    </message>
    <message>
        <source>The project does not say how to resume.</source>
        <translation>项目没有指定如何续训。</translation>
    </message>
    <message>
        <source>Set its resume command, such as “python train.py --resume %1”.</source>
        <translation>请设置续训命令，如“python train.py --resume %1”。</translation>
    </message>
    <message>
        <source>The project has no evaluation command.</source>
        <translation>项目没有评估命令。</translation>
    </message>
    <message>
        <source>Set one under “evaluate”, such as “python val.py --weights %1”.</source>
        <translation>请在“evaluate”中设置，如“python val.py --weights %1”。</translation>
    </message>
    <message>
        <source>The settings of %1 cannot be read.</source>
        <translation>无法读取 %1 的设置。</translation>
    </message>
    <message>
        <source>Run it from its project instead.</source>
        <translation>请改从它的项目运行。</translation>
    </message>
    <message>
        <source>%1 cannot reach %2 on port %3.</source>
        <translation>%1 无法连接 %2 的端口 %3。</translation>
    </message>
    <message>
        <source>Servers that train together need an IPv4 network between them, with no firewall on it.</source>
        <translation>协同训练的服务器之间需要 IPv4 网络互通，且没有防火墙阻拦。</translation>
    </message>
    <message>
        <source>Addresses tried: %1</source>
        <translation>已尝试的地址：%1</translation>
    </message>
    <message>
        <source>Not started</source>
        <translation>未启动</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>No container</source>
        <translation>无容器</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Port %1 of %2</source>
        <translation>%2 的端口 %1</translation>
    </message>
    <message>
        <source>%1 was started by hand, and Traindock only watches it.</source>
        <translation>%1 是手动启动的，Traindock 只负责监控。</translation>
    </message>
    <message>
        <source>Stop its container on the Servers page, or with docker stop.</source>
        <translation>请在“服务器”页或用 docker stop 停止它的容器。</translation>
    </message>
    <message>
        <source>%1 is a run of %2, and is read-only for you.</source>
        <translation>%1 是 %2 的任务，你只能查看。</translation>
    </message>
    <message>
        <source>Ask its owner.</source>
        <translation>请联系它的所有者。</translation>
    </message>
    <message>
        <source>Cannot write to the run folder %1 on %2.</source>
        <translation>无法写入 %2 上的任务目录 %1。</translation>
    </message>
    <message>
        <source>Check its permissions and your quota, or edit the server and choose another folder for runs.</source>
        <translation>请检查权限和你的配额，或编辑服务器，换一个任务目录。</translation>
    </message>
    <message>
        <source>There is no run “%1” on %2.</source>
        <translation>%2 上没有任务“%1”。</translation>
    </message>
    <message>
        <source>It has no runs at all. Is it the right server?</source>
        <translation>该服务器上没有任何任务。是否选错了服务器？</translation>
    </message>
    <message>
        <source>The newest runs there are: %1.</source>
        <translation>该服务器上最近的任务：%1。</translation>
    </message>
    <message>
        <source>Stopping %1, with time to save…</source>
        <translation>正在停止 %1，会留出保存时间…</translation>
    </message>
    <message>
        <source>A note holds at most %1 characters.</source>
        <translation>备注最多 %1 个字符。</translation>
    </message>
    <message>
        <source>Shorten it.</source>
        <translation>请缩短。</translation>
    </message>
    <message>
        <source>Cannot delete all of %1 on %2.</source>
        <translation>无法完全删除 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Some files there are not yours. Remove them with sudo.</source>
        <translation>其中有些文件不属于你，请用 sudo 删除。</translation>
    </message>
    <message>
        <source>Ask for the link again, and copy all of it.</source>
        <translation>请重新索取链接，并完整复制。</translation>
    </message>
    <message>
        <source>A link has at most %1 characters.</source>
        <translation>链接最多 %1 个字符。</translation>
    </message>
    <message>
        <source>This is not a link of the form traindock://SERVER/RUN?port=NUMBER.</source>
        <translation>这不是 traindock://SERVER/RUN?port=NUMBER 形式的链接。</translation>
    </message>
    <message>
        <source>The link&apos;s server is not a plain host name or address.</source>
        <translation>链接中的服务器不是普通的主机名或地址。</translation>
    </message>
    <message>
        <source>The link names no dashboard that Traindock knows.</source>
        <translation>Traindock 无法识别链接中的仪表盘。</translation>
    </message>
    <message>
        <source>The storage driver is not overlay2.</source>
        <translation>存储驱动不是 overlay2。</translation>
    </message>
    <message>
        <source>%1 Trying another way.
%2
</source>
        <translation>%1 正在尝试其他方式。
%2
</translation>
    </message>
    <message>
        <source>Checking the layers on %1…</source>
        <translation>正在检查 %1 上的镜像层…</translation>
    </message>
    <message>
        <source>Sending %1 to %2…</source>
        <translation>正在把 %1 发送到 %2…</translation>
    </message>
    <message>
        <source>Unpacking the image on %1…</source>
        <translation>正在 %1 上解包镜像…</translation>
    </message>
    <message>
        <source>Cannot read the image store on %1, so layers that it has are sent again.</source>
        <translation>无法读取 %1 上的镜像存储，因此已有的层也会重新发送。</translation>
    </message>
    <message>
        <source>Later ships build on this one, and send only what has changed.</source>
        <translation>以后的传输会以本次为基础，只发送变化的部分。</translation>
    </message>
    <message>
        <source>%1 on %2 has no room for the layers, so this transfer cannot be resumed.</source>
        <translation>%2 上的 %1 放不下这些层，因此本次传输无法断点续传。</translation>
    </message>
    <message>
        <source>Free some space there, or edit the server and choose another folder for runs.</source>
        <translation>请释放一些空间，或编辑服务器，换一个任务目录。</translation>
    </message>
    <message>
        <source>The layer %1 does not match its digest.</source>
        <translation>层 %1 与其摘要不符。</translation>
    </message>
    <message>
        <source>Cannot write into %1 on %2.</source>
        <translation>无法写入 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Check its path and permissions.</source>
        <translation>请检查路径和权限。</translation>
    </message>
    <message>
        <source>The image takes %1, but %2 has only %3 free.</source>
        <translation>镜像需要 %1，但 %2 仅剩 %3。</translation>
    </message>
    <message>
        <source>Choose another disk, or a name that ends in .tar.gz.</source>
        <translation>请换一个磁盘，或使用以 .tar.gz 结尾的文件名。</translation>
    </message>
    <message>
        <source>Saving %1 to %2…</source>
        <translation>正在把 %1 保存到 %2…</translation>
    </message>
    <message>
        <source>%1 is not a whole saved image.</source>
        <translation>%1 不是完整的镜像文件。</translation>
    </message>
    <message>
        <source>Copy or save it again. It has to come from Save or “docker save”, not from “docker export”.</source>
        <translation>请重新复制或保存。文件必须来自“保存到文件”或“docker save”，不能来自“docker export”。</translation>
    </message>
    <message>
        <source>Cannot use the folder %1 on %2.</source>
        <translation>无法使用 %2 上的目录 %1。</translation>
    </message>
    <message>
        <source>Check its permissions. It is only a cache, and safe to delete.</source>
        <translation>请检查权限。它只是缓存，可以放心删除。</translation>
    </message>
    <message>
        <source>The image is damaged or incomplete.</source>
        <translation>镜像已损坏或不完整。</translation>
    </message>
    <message>
        <source>Build, pull or save it again.</source>
        <translation>请重新构建、拉取或保存。</translation>
    </message>
    <message>
        <source>Docker on %1 needs %2 to load the image, but its filesystem %3 has only %4 free.</source>
        <translation>%1 上的 Docker 加载镜像需要 %2，但它的文件系统 %3 仅剩 %4。</translation>
    </message>
    <message>
        <source>Clear old images on the Images page. “docker system df” there shows what else takes the space.</source>
        <translation>请在“镜像”页清理旧镜像。可在该机器上用“docker system df”查看其他空间占用。</translation>
    </message>
    <message>
        <source>Docker on %1 did not take the image.</source>
        <translation>%1 上的 Docker 未能加载镜像。</translation>
    </message>
    <message>
        <source>The image %1 was sent, but is not usable on %2.</source>
        <translation>镜像 %1 已发送，但在 %2 上不可用。</translation>
    </message>
    <message>
        <source>Check the free space of Docker&apos;s disk there, then try again.</source>
        <translation>请检查该机器上 Docker 磁盘的剩余空间后重试。</translation>
    </message>
    <message>
        <source>The archive lacks %1.</source>
        <translation>归档中缺少 %1。</translation>
    </message>
    <message>
        <source>Its manifest and its config name different layers.</source>
        <translation>它的 manifest 与 config 所列的层不一致。</translation>
    </message>
    <message>
        <source>Packing all of %1 (%2)…</source>
        <translation>正在完整打包 %1（%2）…</translation>
    </message>
    <message>
        <source>%1 is already on %2.</source>
        <translation>%2 上已有 %1。</translation>
    </message>
    <message>
        <source>%1 has arrived on %2: sent %3 of %4.</source>
        <translation>%1 已传输到 %2：共 %4，实际发送 %3。</translation>
    </message>
    <message>
        <source>The image store cannot be read directly: %1
</source>
        <translation>无法直接读取镜像存储：%1
</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>Cannot keep a part of the image in %1: %2.</source>
        <translation>无法在 %1 中暂存镜像的一部分：%2。</translation>
    </message>
    <message>
        <source>Docker on %1 does not show its image store.</source>
        <translation>%1 上的 Docker 不允许查看镜像存储。</translation>
    </message>
    <message>
        <source>%1 refuses to run another command.</source>
        <translation>%1 拒绝再执行更多命令。</translation>
    </message>
    <message>
        <source>Close some shells, logs or transfers, or have MaxSessions raised in its sshd_config.</source>
        <translation>请关闭一些 Shell、日志或传输，或调大其 sshd_config 中的 MaxSessions。</translation>
    </message>
    <message>
        <source>%1 forbids port forwarding (AllowTcpForwarding no).</source>
        <translation>%1 禁止端口转发（AllowTcpForwarding no）。</translation>
    </message>
    <message>
        <source>Ask its administrator to set “AllowTcpForwarding local” in sshd_config. Launching, logs and downloads work without it.</source>
        <translation>请让管理员在 sshd_config 中设置“AllowTcpForwarding local”。启动、日志和下载不受影响。</translation>
    </message>
    <message>
        <source>Nothing listens on port %1 of %2.</source>
        <translation>%2 的端口 %1 上没有程序在监听。</translation>
    </message>
    <message>
        <source>The account on %1 cannot run commands.</source>
        <translation>%1 上的账户无法执行命令。</translation>
    </message>
    <message>
        <source>Log in with ssh in a terminal. The account needs a working shell, sh and base64, and a password that has not expired.</source>
        <translation>请在终端中用 ssh 登录试试。账户需要可用的登录 Shell、sh 和 base64，且密码未过期。</translation>
    </message>
    <message>
        <source>The server stopped answering.</source>
        <translation>服务器不再响应。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost.</source>
        <translation>与 %1 的连接已断开。</translation>
    </message>
    <message>
        <source>Check your network and try again. Runs on the server are not affected.</source>
        <translation>请检查网络后重试。服务器上的任务不受影响。</translation>
    </message>
    <message>
        <source>The way to %1 leads through more than %2 jump hosts.</source>
        <translation>连接 %1 需要经过的跳板机超过了 %2 台。</translation>
    </message>
    <message>
        <source>Look for a loop in the ProxyJump lines of your ssh_config.</source>
        <translation>请检查 ssh_config 中的 ProxyJump 是否形成了循环。</translation>
    </message>
    <message>
        <source>The jump host %1 cannot reach %2 on port %3.</source>
        <translation>跳板机 %1 无法连接 %2 的端口 %3。</translation>
    </message>
    <message>
        <source>Check the address, and that the machine is switched on.</source>
        <translation>请检查地址，并确认机器已开机。</translation>
    </message>
    <message>
        <source>Cannot make the key %1.</source>
        <translation>无法生成密钥 %1。</translation>
    </message>
    <message>
        <source>Check the permissions of that folder.</source>
        <translation>请检查该目录的权限。</translation>
    </message>
    <message>
        <source>Cannot add the key to ~/.ssh/authorized_keys on %1.</source>
        <translation>无法把密钥添加到 %1 的 ~/.ssh/authorized_keys。</translation>
    </message>
    <message>
        <source>Check that file&apos;s permissions and your quota there.</source>
        <translation>请检查该文件的权限和你的配额。</translation>
    </message>
    <message>
        <source>Cannot record the host key in %1: %2.</source>
        <translation>无法把主机密钥记录到 %1：%2。</translation>
    </message>
    <message>
        <source>Make that file writable, or you will be asked again.</source>
        <translation>请把该文件设为可写，否则下次还会询问。</translation>
    </message>
    <message>
        <source>%1 showed no host key.</source>
        <translation>%1 没有提供主机密钥。</translation>
    </message>
    <message>
        <source>Check that this is the port of its SSH server.</source>
        <translation>请确认这是它的 SSH 服务端口。</translation>
    </message>
    <message>
        <source>The host key of %1 is revoked by line %2 of %3.</source>
        <translation>%1 的主机密钥已被 %3 第 %2 行吊销。</translation>
    </message>
    <message>
        <source>Ask the server&apos;s administrator for a new host key.</source>
        <translation>请让服务器管理员更换主机密钥。</translation>
    </message>
    <message>
        <source>The host key of %1 has changed, so Traindock did not log in. The server was reinstalled, or someone is intercepting the connection.</source>
        <translation>%1 的主机密钥已变更，因此 Traindock 没有登录。可能是服务器重装了系统，也可能有人在拦截连接。</translation>
    </message>
    <message>
        <source>Ask its administrator. If the new key is right, forget the old one with: %1</source>
        <translation>请向管理员核实。如果新密钥无误，可用此命令删除旧记录：%1</translation>
    </message>
    <message>
        <source>Shown now: %1
Known: %2 (line %3 of %4)</source>
        <translation>当前密钥：%1
已知密钥：%2（%4 第 %3 行）</translation>
    </message>
    <message>
        <source>The host key of %1 is not trusted yet.</source>
        <translation>尚未信任 %1 的主机密钥。</translation>
    </message>
    <message>
        <source>Connect again, and accept the key if its fingerprint is right.</source>
        <translation>请重新连接，确认指纹无误后接受该密钥。</translation>
    </message>
    <message>
        <source>The key file %1 does not exist.</source>
        <translation>密钥文件 %1 不存在。</translation>
    </message>
    <message>
        <source>Edit the server and choose your private key.</source>
        <translation>请编辑服务器并选择你的私钥。</translation>
    </message>
    <message>
        <source>Your key is on a smart card (%1).</source>
        <translation>你的密钥在智能卡上（%1）。</translation>
    </message>
    <message>
        <source>%1 closed the connection during the login.</source>
        <translation>%1 在登录过程中关闭了连接。</translation>
    </message>
    <message>
        <source>Try again. If your agent holds many keys, edit the server and choose the right key file.</source>
        <translation>请重试。如果 SSH agent 中的密钥很多，请编辑服务器并选择正确的密钥文件。</translation>
    </message>
    <message>
        <source>Logging in as %1 needs a password, passphrase or code.</source>
        <translation>以 %1 登录需要密码、私钥口令或验证码。</translation>
    </message>
    <message>
        <source>Connect again and enter it.</source>
        <translation>请重新连接并输入。</translation>
    </message>
    <message>
        <source>%1 is a hardware key.</source>
        <translation>%1 是硬件密钥。</translation>
    </message>
    <message>
        <source>Passphrase for the key %1:</source>
        <translation>密钥 %1 的口令：</translation>
    </message>
    <message>
        <source>That passphrase does not open %1.</source>
        <translation>该口令无法解锁 %1。</translation>
    </message>
    <message>
        <source>Try again, and check that the file is a private key in OpenSSH or PEM format.</source>
        <translation>请重试，并确认该文件是 OpenSSH 或 PEM 格式的私钥。</translation>
    </message>
    <message>
        <source>Password for %1:</source>
        <translation>%1 的密码：</translation>
    </message>
    <message>
        <source>The server rejected the code for %1.</source>
        <translation>服务器拒绝了 %1 的验证码。</translation>
    </message>
    <message>
        <source>Try again with a new one; each works only once.</source>
        <translation>请用新的验证码重试，每个验证码只能用一次。</translation>
    </message>
    <message>
        <source>The server rejected the password or the code for %1.</source>
        <translation>服务器拒绝了 %1 的密码或验证码。</translation>
    </message>
    <message>
        <source>The server rejected the password for %1.</source>
        <translation>服务器拒绝了 %1 的密码。</translation>
    </message>
    <message>
        <source>Check the user name and the password, then try again.</source>
        <translation>请检查用户名和密码后重试。</translation>
    </message>
    <message>
        <source>Check the user name, and that the public key is in ~/.ssh/authorized_keys on the server.</source>
        <translation>请检查用户名，并确认公钥已加入服务器的 ~/.ssh/authorized_keys。</translation>
    </message>
    <message>
        <source>%1 Traindock can use it only through an SSH agent.</source>
        <translation>%1 Traindock 只能通过 SSH agent 使用它。</translation>
    </message>
    <message>
        <source>Load it with ssh-add, and set the server to log in with the agent.</source>
        <translation>请用 ssh-add 加载它，并把服务器的登录方式设为 SSH agent。</translation>
    </message>
    <message>
        <source>No key in your SSH agent is accepted for %1.</source>
        <translation>SSH agent 中的密钥都无法登录 %1。</translation>
    </message>
    <message>
        <source>Load the key with ssh-add, or edit the server and choose a key file.</source>
        <translation>请用 ssh-add 加载密钥，或编辑服务器并选择密钥文件。</translation>
    </message>
    <message>
        <source>The key %1 is not accepted for %2.</source>
        <translation>密钥 %1 无法登录 %2。</translation>
    </message>
    <message>
        <source>%1 does not allow login by password.</source>
        <translation>%1 不允许密码登录。</translation>
    </message>
    <message>
        <source>Edit the server and choose a key or the agent.</source>
        <translation>请编辑服务器，选择密钥或 SSH agent。</translation>
    </message>
    <message>
        <source>None of your keys is accepted for %1.</source>
        <translation>你的密钥都无法登录 %1。</translation>
    </message>
    <message>
        <source>The ProxyCommand for %1 gave no SSH connection.</source>
        <translation>%1 的 ProxyCommand 未能建立 SSH 连接。</translation>
    </message>
    <message>
        <source>Try it in a terminal: %1</source>
        <translation>请在终端中试试：%1</translation>
    </message>
    <message>
        <source>%1 answered on port %2, but no SSH connection came about.</source>
        <translation>%1 的端口 %2 有响应，但未能建立 SSH 连接。</translation>
    </message>
    <message>
        <source>%1 stopped answering during the login.</source>
        <translation>%1 在登录过程中不再响应。</translation>
    </message>
    <message>
        <source>Check that this is its SSH port, and your network or VPN.</source>
        <translation>请确认这是它的 SSH 端口，并检查网络或 VPN。</translation>
    </message>
    <message>
        <source>The form has no place for the option %1.</source>
        <translation>表单不支持选项 %1。</translation>
    </message>
    <message>
        <source>Leave it out, or put it in a Host entry of ~/.ssh/config and enter that alias. Forwards go on the server&apos;s Tunnels tab.</source>
        <translation>请去掉它，或把它写入 ~/.ssh/config 的 Host 条目，再填写该别名。端口转发请在服务器的“隧道”标签页设置。</translation>
    </message>
    <message>
        <source>Enter a number from 1 to 65535.</source>
        <translation>请输入 1 到 65535 之间的数字。</translation>
    </message>
    <message>
        <source>“%1” is not a server address.</source>
        <translation>“%1”不是有效的服务器地址。</translation>
    </message>
    <message>
        <source>Give a host name, an ssh_config alias, or user@host:port with a port from 1 to 65535.</source>
        <translation>请填写主机名、ssh_config 别名或 user@host:port，端口范围为 1 到 65535。</translation>
    </message>
    <message>
        <source>OpenSSH&apos;s ssh, which reads your ssh_config, is not installed.</source>
        <translation>未安装 OpenSSH 的 ssh，读取 ssh_config 需要它。</translation>
    </message>
    <message>
        <source>Install the package openssh-client.</source>
        <translation>请安装 openssh-client 包。</translation>
    </message>
    <message>
        <source>OpenSSH cannot read the settings for %1.</source>
        <translation>OpenSSH 无法读取 %1 的设置。</translation>
    </message>
    <message>
        <source>Correct the address or the ssh_config line that it names.</source>
        <translation>请更正地址，或它指出的那行 ssh_config。</translation>
    </message>
    <message>
        <source>The keychain did not take the password, so it lasts until you quit.</source>
        <translation>密码未能存入密钥环，退出后将不再保留。</translation>
    </message>
    <message>
        <source>Check that GNOME Keyring or KWallet is running and unlocked.</source>
        <translation>请确认 GNOME Keyring 或 KWallet 正在运行且已解锁。</translation>
    </message>
    <message>
        <source>The name “%1” is not free.</source>
        <translation>名称“%1”不可用。</translation>
    </message>
    <message>
        <source>Choose another name for this server.</source>
        <translation>请为该服务器换一个名称。</translation>
    </message>
    <message>
        <source>The key file is missing.</source>
        <translation>未指定密钥文件。</translation>
    </message>
    <message>
        <source>Choose your private key, such as ~/.ssh/id_ed25519.</source>
        <translation>请选择你的私钥，如 ~/.ssh/id_ed25519。</translation>
    </message>
    <message>
        <source>The folder for runs, “%1”, is not absolute.</source>
        <translation>任务目录“%1”不是绝对路径。</translation>
    </message>
    <message>
        <source>Start it with / or ~/.</source>
        <translation>请以 / 或 ~/ 开头。</translation>
    </message>
    <message>
        <source>%1 was written by a newer release of Traindock.</source>
        <translation>%1 由更新版本的 Traindock 写入。</translation>
    </message>
    <message>
        <source>Update Traindock. Until then it leaves the file alone and saves nothing.</source>
        <translation>请更新 Traindock。在此之前，它不会改动该文件，也不会保存任何设置。</translation>
    </message>
    <message>
        <source>Cannot read the settings in %1.</source>
        <translation>无法读取 %1 中的设置。</translation>
    </message>
    <message>
        <source>Repair or move the file. Until then Traindock saves nothing.</source>
        <translation>请修复或移走该文件。在此之前 Traindock 不会保存任何设置。</translation>
    </message>
    <message>
        <source>The settings could not be read, so Traindock starts without them.</source>
        <translation>无法读取设置，Traindock 将以默认设置启动。</translation>
    </message>
    <message>
        <source>The file is kept as %1. Repair it and rename it to settings.json, or add your servers again.</source>
        <translation>原文件已保留为 %1。请修复后改名为 settings.json，或重新添加服务器。</translation>
    </message>
    <message>
        <source>Cannot save the settings in %1.</source>
        <translation>无法把设置保存到 %1。</translation>
    </message>
    <message>
        <source>Check the folder&apos;s permissions and free space, and try again.</source>
        <translation>请检查目录权限和剩余空间后重试。</translation>
    </message>
    <message>
        <source>Cannot write into the folder %1: %2.</source>
        <translation>无法写入目录 %1：%2。</translation>
    </message>
    <message>
        <source>Choose another folder, or check its permissions and the free space.</source>
        <translation>请换一个目录，或检查权限和剩余空间。</translation>
    </message>
    <message>
        <source>Cannot write %1 in %2: %3.</source>
        <translation>无法在 %2 中写入 %1：%3。</translation>
    </message>
    <message>
        <source>Check the permissions there, and that no link or other file is in the way.</source>
        <translation>请检查权限，并确认该位置没有被链接或其他文件占用。</translation>
    </message>
    <message>
        <source>Cannot delete %1: %2.</source>
        <translation>无法删除 %1：%2。</translation>
    </message>
    <message>
        <source>Check the permissions there.</source>
        <translation>请检查该位置的权限。</translation>
    </message>
    <message>
        <source>%1 cannot be read on the server.</source>
        <translation>无法读取服务器上的 %1。</translation>
    </message>
    <message>
        <source>Check its permissions there.</source>
        <translation>请检查它在服务器上的权限。</translation>
    </message>
    <message>
        <source>%1 is incomplete on the server.</source>
        <translation>服务器上的 %1 不完整。</translation>
    </message>
    <message>
        <source>It is being written, or its writer died. Download it again later.</source>
        <translation>它正在被写入，或写入它的进程已退出。请稍后重新下载。</translation>
    </message>
    <message>
        <source>The list of files is longer than the %1 MiB that Traindock reads.</source>
        <translation>文件列表超过了 Traindock 的读取上限 %1 MiB。</translation>
    </message>
    <message>
        <source>Copy the folder in parts, or pack its files into archives.</source>
        <translation>请分批复制该目录，或先把文件打包。</translation>
    </message>
    <message>
        <source>%1 is in the way in %2: the two are not both files, folders or links.</source>
        <translation>%1 与 %2 中的同名项冲突：两者的类型（文件、目录或链接）不同。</translation>
    </message>
    <message>
        <source>Move or delete it there, and try again.</source>
        <translation>请移走或删除同名项后重试。</translation>
    </message>
    <message>
        <source>%1 keeps changing while it is read.</source>
        <translation>%1 在读取期间不断变化。</translation>
    </message>
    <message>
        <source>Copy it again when it has been written.</source>
        <translation>请等它写完后重新复制。</translation>
    </message>
    <message>
        <source>The list of files cannot be read.</source>
        <translation>无法读取文件列表。</translation>
    </message>
    <message>
        <source>Check that gzip is installed on both computers.</source>
        <translation>请确认两台机器都安装了 gzip。</translation>
    </message>
    <message>
        <source>Cannot write into the folder %1 on %2.</source>
        <translation>无法写入 %2 上的目录 %1。</translation>
    </message>
    <message>
        <source>Cannot read the folder %1 on %2.</source>
        <translation>无法读取 %2 上的目录 %1。</translation>
    </message>
    <message>
        <source>Check that it exists and that you may read it.</source>
        <translation>请确认它存在，且你有读取权限。</translation>
    </message>
    <message>
        <source>Some of %1 cannot be read, and is left out.</source>
        <translation>%1 中有部分内容无法读取，已跳过。</translation>
    </message>
    <message>
        <source>Check its permissions on %1.</source>
        <translation>请检查它在 %1 上的权限。</translation>
    </message>
    <message>
        <source>Check the path. It has to name a folder, not a file.</source>
        <translation>请检查路径。它必须是目录，不能是文件。</translation>
    </message>
    <message>
        <source>The files need %1, but %2 on %3 has only %4 free.</source>
        <translation>这些文件需要 %1，但 %3 上的 %2 仅剩 %4。</translation>
    </message>
    <message>
        <source>Free some space there, or choose another folder.</source>
        <translation>请释放一些空间，或换一个目录。</translation>
    </message>
    <message>
        <source>Comparing the files here and on %1…</source>
        <translation>正在比较本机与 %1 上的文件…</translation>
    </message>
    <message>
        <source>Until then nothing is deleted.</source>
        <translation>在此之前不会删除任何内容。</translation>
    </message>
    <message>
        <source>Uploading to %1…</source>
        <translation>正在上传到 %1…</translation>
    </message>
    <message>
        <source>Downloading from %1…</source>
        <translation>正在从 %1 下载…</translation>
    </message>
    <message>
        <source>Uploaded one file, %1, to %2.</source>
        <translation>已上传 1 个文件（%1）到 %2。</translation>
    </message>
    <message>
        <source>Downloaded one file, %1, to %2.</source>
        <translation>已下载 1 个文件（%1）到 %2。</translation>
    </message>
    <message>
        <source>Uploaded %1 files, %2, to %3.</source>
        <translation>已上传 %1 个文件（%2）到 %3。</translation>
    </message>
    <message>
        <source>Downloaded %1 files, %2, to %3.</source>
        <translation>已下载 %1 个文件（%2）到 %3。</translation>
    </message>
    <message>
        <source>%1 is up to date.</source>
        <translation>%1 已是最新。</translation>
    </message>
    <message>
        <source>Only %1 had to travel.</source>
        <translation>实际只传输了 %1。</translation>
    </message>
    <message>
        <source>Deleted one item there.</source>
        <translation>已删除目标中的 1 项。</translation>
    </message>
    <message>
        <source>Deleted %1 items there.</source>
        <translation>已删除目标中的 %1 项。</translation>
    </message>
    <message>
        <source>%1 files were not uploaded.</source>
        <translation>有 %1 个文件未上传。</translation>
    </message>
    <message>
        <source>%1 files were not downloaded.</source>
        <translation>有 %1 个文件未下载。</translation>
    </message>
    <message>
        <source>Earlier copies of them are untouched. The details give each reason.</source>
        <translation>它们之前的副本未受影响。各自的原因见详情。</translation>
    </message>
    <message>
        <source>The disk of %1 on %2 is full, or your quota there is used up.</source>
        <translation>%2 上 %1 所在的磁盘已满，或你的配额已用完。</translation>
    </message>
    <message>
        <source>Free some space and try again. The files that were there are intact.</source>
        <translation>请释放一些空间后重试。原有文件完好无损。</translation>
    </message>
    <message>
        <source>Cannot write %1 on %2.</source>
        <translation>无法写入 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Check its permissions in %1.</source>
        <translation>请检查它在 %1 中的权限。</translation>
    </message>
    <message>
        <source>Cannot delete %1 on %2.</source>
        <translation>无法删除 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Reserved, with no process on it</source>
        <translation>已预留，暂无进程</translation>
    </message>
    <message>
        <source>Uses %1 MiB</source>
        <translation>占用 %1 MiB</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>No GPUs</source>
        <translation>没有 GPU</translation>
    </message>
    <message>
        <source>driver %1</source>
        <translation>驱动 %1</translation>
    </message>
    <message>
        <source>“%1” has no value.</source>
        <translation>“%1”没有值。</translation>
    </message>
    <message>
        <source>Write NAME=value, one on each line.</source>
        <translation>请写成 NAME=value，每行一个。</translation>
    </message>
    <message>
        <source>Stop watching %1?</source>
        <translation>停止监控 %1？</translation>
    </message>
    <message>
        <source>This removes its dashboard and its entry here. The container and its files stay as they are.</source>
        <translation>这会移除它的仪表盘和这里的条目。容器及其文件保持不变。</translation>
    </message>
    <message>
        <source>Stop watching</source>
        <translation>停止监控</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>Delete %1?</source>
        <translation>删除 %1？</translation>
    </message>
    <message>
        <source>This removes its containers, its log and the folder %1.</source>
        <translation>这会删除它的容器、日志和目录 %1。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete anyway</source>
        <translation>仍然删除</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancelling…</source>
        <translation>正在取消…</translation>
    </message>
    <message>
        <source>Traindock</source>
        <translation>Traindock</translation>
    </message>
    <message>
        <source>To ship a saved file, use: traindock-cli load FILE SERVER</source>
        <translation>要传输已保存的文件，请使用：traindock-cli load FILE SERVER</translation>
    </message>
    <message>
        <source>Transfer an image.</source>
        <translation>传输镜像。</translation>
    </message>
    <message>
        <source>Save an image as a .tar or .tar.gz.</source>
        <translation>把镜像保存为 .tar 或 .tar.gz。</translation>
    </message>
    <message>
        <source>Transfer the images in such a file.</source>
        <translation>传输这类文件中的镜像。</translation>
    </message>
    <message>
        <source>The command is: traindock-cli explain SERVER RUN, or traindock-cli explain --log FILE [--state FILE]</source>
        <translation>命令格式：traindock-cli explain SERVER RUN，或 traindock-cli explain --log FILE [--state FILE]</translation>
    </message>
    <message>
        <source>The run saved %1 outside its outputs folder.</source>
        <translation>任务把 %1 保存在了输出目录之外。</translation>
    </message>
    <message>
        <source>Once it has ended, keep that with: %1</source>
        <translation>任务结束后，可用此命令找回：%1</translation>
    </message>
    <message>
        <source>The run saved no checkpoints or big files outside its outputs.</source>
        <translation>任务没有在输出之外保存检查点或大文件。</translation>
    </message>
    <message>
        <source>New files whose size is not known: %1</source>
        <translation>大小未知的新文件：%1</translation>
    </message>
    <message>
        <source>Copied into %1</source>
        <translation>已复制到 %1</translation>
    </message>
    <message>
        <source>Say why a run ended, and what to do.</source>
        <translation>说明任务结束的原因和处理办法。</translation>
    </message>
    <message>
        <source>Explain this log instead of a run.</source>
        <translation>分析此日志，而不是某个任务。</translation>
    </message>
    <message>
        <source>What “docker inspect” says of that log&apos;s container.</source>
        <translation>该日志所属容器的“docker inspect”输出。</translation>
    </message>
    <message>
        <source>Copy checkpoints from elsewhere in the container to the outputs.</source>
        <translation>把容器中其他位置的检查点复制到输出。</translation>
    </message>
    <message>
        <source>Only list them.</source>
        <translation>只列出，不复制。</translation>
    </message>
    <message>
        <source>Check a server, and say how to mend it.</source>
        <translation>检查服务器，并给出修复办法。</translation>
    </message>
    <message>
        <source>Copy a run&apos;s outputs into DEST.</source>
        <translation>把任务的输出复制到 DEST。</translation>
    </message>
    <message>
        <source>Delete what only DEST has.</source>
        <translation>删除仅存在于 DEST 的内容。</translation>
    </message>
    <message>
        <source>Copy the contents of DIR into PATH on the server.</source>
        <translation>把 DIR 的内容复制到服务器的 PATH。</translation>
    </message>
    <message>
        <source>Delete what only PATH has.</source>
        <translation>删除仅存在于 PATH 的内容。</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>NAME</source>
        <translation>NAME</translation>
    </message>
    <message>
        <source>STATE</source>
        <translation>STATE</translation>
    </message>
    <message>
        <source>LOAD</source>
        <translation>LOAD</translation>
    </message>
    <message>
        <source>MEMORY</source>
        <translation>MEMORY</translation>
    </message>
    <message>
        <source>TEMP</source>
        <translation>TEMP</translation>
    </message>
    <message>
        <source>POWER</source>
        <translation>POWER</translation>
    </message>
    <message>
        <source>HELD BY</source>
        <translation>HELD BY</translation>
    </message>
    <message>
        <source>%1 has no nvidia-smi, so runs there use the CPU.</source>
        <translation>%1 没有 nvidia-smi，因此该机器上的任务将使用 CPU。</translation>
    </message>
    <message>
        <source>List the GPUs, and who holds them.</source>
        <translation>列出 GPU 及其占用者。</translation>
    </message>
    <message>
        <source>Test whether the image computes on a GPU there.</source>
        <translation>测试镜像能否在该服务器的 GPU 上计算。</translation>
    </message>
    <message>
        <source>Usage: traindock-cli COMMAND [OPTIONS]</source>
        <translation>用法：traindock-cli COMMAND [OPTIONS]</translation>
    </message>
    <message>
        <source>SERVER is a saved server&apos;s name, an ssh_config alias, user@host[:port] or local.</source>
        <translation>SERVER 可以是已保存的服务器名、ssh_config 别名、user@host[:port] 或 local。</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>See “traindock-cli --help”.</source>
        <translation>请参阅“traindock-cli --help”。</translation>
    </message>
    <message>
        <source>The command is: traindock-cli %1</source>
        <translation>命令格式：traindock-cli %1</translation>
    </message>
    <message>
        <source>Read this file instead of ~/.ssh/config.</source>
        <translation>读取此文件，而不是 ~/.ssh/config。</translation>
    </message>
    <message>
        <source>Print the result as JSON.</source>
        <translation>以 JSON 格式打印结果。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>显示版本。</translation>
    </message>
    <message>
        <source>A command is missing.</source>
        <translation>缺少命令。</translation>
    </message>
    <message>
        <source>There is no command “%1”.</source>
        <translation>没有“%1”这个命令。</translation>
    </message>
    <message>
        <source>Needs your trust: %1</source>
        <translation>需要你的信任：%1</translation>
    </message>
    <message>
        <source>%1 is valid.</source>
        <translation>%1 有效。</translation>
    </message>
    <message>
        <source>The templates are: %1.</source>
        <translation>可用的模板：%1。</translation>
    </message>
    <message>
        <source>Edit it, or delete it to get a new proposal.</source>
        <translation>请直接编辑，或删除它以重新生成建议配置。</translation>
    </message>
    <message>
        <source>This image&apos;s dashboard is %1; set that in traindock.yaml.</source>
        <translation>该镜像的仪表盘是 %1，请在 traindock.yaml 中设置。</translation>
    </message>
    <message>
        <source>Validate traindock.yaml.</source>
        <translation>校验 traindock.yaml。</translation>
    </message>
    <message>
        <source>Write a traindock.yaml that suits what is in DIR.</source>
        <translation>根据 DIR 的内容生成 traindock.yaml。</translation>
    </message>
    <message>
        <source>Also write a Dockerfile: %1.</source>
        <translation>同时生成 Dockerfile：%1。</translation>
    </message>
    <message>
        <source>STEP</source>
        <translation>STEP</translation>
    </message>
    <message>
        <source>VALUE</source>
        <translation>VALUE</translation>
    </message>
    <message>
        <source>--every takes a number of seconds from 0.1 to 86400.</source>
        <translation>--every 的取值为 0.1 到 86400 秒。</translation>
    </message>
    <message>
        <source>Print a link to a run&apos;s dashboard, and the ssh line.</source>
        <translation>打印任务仪表盘的链接和 ssh 命令。</translation>
    </message>
    <message>
        <source>Print a run&apos;s latest scalars.</source>
        <translation>打印任务最新的标量。</translation>
    </message>
    <message>
        <source>Copy checkpoints into DEST until the run has ended.</source>
        <translation>持续把检查点复制到 DEST，直到任务结束。</translation>
    </message>
    <message>
        <source>Copy what matches this instead; may be repeated.</source>
        <translation>改为复制与此匹配的文件；可多次指定。</translation>
    </message>
    <message>
        <source>Copy nothing before the end.</source>
        <translation>任务结束后才复制。</translation>
    </message>
    <message>
        <source>Look this often; the default is 5.</source>
        <translation>检查间隔的秒数，默认为 5。</translation>
    </message>
    <message>
        <source>No longer waiting. The run goes on.</source>
        <translation>已停止等待。任务仍在继续。</translation>
    </message>
    <message>
        <source>Following the log of %1.</source>
        <translation>正在跟随 %1 的日志。</translation>
    </message>
    <message>
        <source>%1: %2, exit code %3.</source>
        <translation>%1：%2，退出码 %3。</translation>
    </message>
    <message>
        <source>Give only one of --resume, --evaluate and --shell.</source>
        <translation>--resume、--evaluate 和 --shell 只能指定一个。</translation>
    </message>
    <message>
        <source>--from RUN goes together with --resume PATH or --evaluate PATH.</source>
        <translation>--from RUN 须与 --resume PATH 或 --evaluate PATH 一起使用。</translation>
    </message>
    <message>
        <source>Enter it from the window, or on the server with: %1</source>
        <translation>可从窗口进入，或在服务器上执行：%1</translation>
    </message>
    <message>
        <source>EXIT</source>
        <translation>EXIT</translation>
    </message>
    <message>
        <source>CREATED</source>
        <translation>CREATED</translation>
    </message>
    <message>
        <source>ELAPSED</source>
        <translation>ELAPSED</translation>
    </message>
    <message>
        <source>GPUS</source>
        <translation>GPUS</translation>
    </message>
    <message>
        <source>ID</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>OWNER</source>
        <translation>OWNER</translation>
    </message>
    <message>
        <source>The tunnel is open. Press Ctrl-C to close it.</source>
        <translation>隧道已打开。按 Ctrl-C 关闭。</translation>
    </message>
    <message>
        <source>Name the run.</source>
        <translation>指定任务名称。</translation>
    </message>
    <message>
        <source>Follow the log, and fail if the run fails.</source>
        <translation>跟随日志；任务失败时本命令也返回失败。</translation>
    </message>
    <message>
        <source>Allow what traindock.yaml asks for beyond its folder.</source>
        <translation>允许 traindock.yaml 要求的超出项目目录的权限。</translation>
    </message>
    <message>
        <source>Send nothing if a check warns.</source>
        <translation>检查有警告时不发送任何内容。</translation>
    </message>
    <message>
        <source>Wait on the server until GPUs are free.</source>
        <translation>在服务器上等待，直到 GPU 空闲。</translation>
    </message>
    <message>
        <source>Train on this server too; may be repeated.</source>
        <translation>同时在此服务器上训练；可多次指定。</translation>
    </message>
    <message>
        <source>Start the container without the command.</source>
        <translation>启动容器，但不执行命令。</translation>
    </message>
    <message>
        <source>Resume from this checkpoint; needs --from.</source>
        <translation>从此检查点续训；需要 --from。</translation>
    </message>
    <message>
        <source>Evaluate this checkpoint; needs --from.</source>
        <translation>评估此检查点；需要 --from。</translation>
    </message>
    <message>
        <source>The run whose outputs hold the checkpoint.</source>
        <translation>输出中含有该检查点的任务。</translation>
    </message>
    <message>
        <source>Go on until the run ends.</source>
        <translation>持续到任务结束。</translation>
    </message>
    <message>
        <source>Build, ship and launch a project.</source>
        <translation>构建、传输并启动项目。</translation>
    </message>
    <message>
        <source>List everyone&apos;s runs.</source>
        <translation>列出所有人的任务。</translation>
    </message>
    <message>
        <source>Only your own.</source>
        <translation>只列出自己的。</translation>
    </message>
    <message>
        <source>Print a run&apos;s log.</source>
        <translation>打印任务的日志。</translation>
    </message>
    <message>
        <source>Stop a run, with time to save.</source>
        <translation>停止任务，并留出保存时间。</translation>
    </message>
    <message>
        <source>Forward the dashboard and ports, and print the URL. RUN may be a link.</source>
        <translation>转发仪表盘和端口，并打印 URL。RUN 可以是链接。</translation>
    </message>
    <message>
        <source>Set a run&apos;s note, or clear it.</source>
        <translation>设置或清除任务的备注。</translation>
    </message>
    <message>
        <source>Watch a container that was started by hand.</source>
        <translation>监控手动启动的容器。</translation>
    </message>
    <message>
        <source>Use MindInsight in place of TensorBoard.</source>
        <translation>用 MindInsight 代替 TensorBoard。</translation>
    </message>
    <message>
        <source>There is no terminal to ask on, and %1 is not set.</source>
        <translation>没有可供询问的终端，也未设置 %1。</translation>
    </message>
    <message>
        <source>%1 is new to this computer. Its %2 key has the fingerprint %3.
Are you sure you want to continue connecting (yes/no)?</source>
        <translation>本机从未连接过 %1。它的 %2 密钥指纹为 %3。
确定要继续连接吗（yes/no）？</translation>
    </message>
    <message>
        <source>Choose this saved server for DIR.</source>
        <translation>为 DIR 选择此已保存的服务器。</translation>
    </message>
    <message>
        <source>Press Run for DIR.</source>
        <translation>立即运行 DIR。</translation>
    </message>
    <message>
        <source>Use the light or dark theme.</source>
        <translation>使用浅色（light）或深色（dark）主题。</translation>
    </message>
    <message>
        <source>Train on remote GPU servers.</source>
        <translation>在远程 GPU 服务器上训练。</translation>
    </message>
    <message>
        <source>A project folder, or a traindock:// link, to open.</source>
        <translation>要打开的项目目录或 traindock:// 链接。</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Traindock %1, under the MIT licence</source>
        <translation>Traindock %1，采用 MIT 许可证</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Tell me when a run ends or a checkpoint arrives</source>
        <translation>任务结束或检查点下载完成时通知我</translation>
    </message>
    <message>
        <source>Stay in the tray, if there is one, when the window is closed</source>
        <translation>关闭窗口后留在系统托盘（如果有）</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>下载位置</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Preferences</source>
        <translation>偏好设置</translation>
    </message>
    <message>
        <source>A new language applies from the next start.</source>
        <translation>语言更改将在下次启动时生效。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Download into a folder</source>
        <translation>下载到目录</translation>
    </message>
    <message>
        <source>A command did not end in time.</source>
        <translation>有一条命令未能按时结束。</translation>
    </message>
    <message>
        <source>Check the load of the computer that it ran on, and try again.</source>
        <translation>请检查运行该命令的计算机的负载，然后重试。</translation>
    </message>
    <message>
        <source>The run ended before it had curves to show, so %1 was ended too.</source>
        <translation>任务在产生曲线之前就已结束，因此 %1 也已结束。</translation>
    </message>
    <message>
        <source>Open the dashboard again to start it all the same.</source>
        <translation>如仍要启动，请再次打开仪表盘。</translation>
    </message>
    <message>
        <source>The run has failed already, so it gets no dashboard.</source>
        <translation>任务已经失败，因此不启动仪表盘。</translation>
    </message>
    <message>
        <source>Started %1.</source>
        <translation>已启动 %1。</translation>
    </message>
    <message>
        <source>The image is on %1 already.</source>
        <translation>镜像已在 %1 上。</translation>
    </message>
    <message>
        <source>Sent %1 of the image to %2.</source>
        <translation>已向 %2 传输镜像的 %1。</translation>
    </message>
    <message>
        <source>There is no local dataset to upload.</source>
        <translation>没有需要上传的本地数据集。</translation>
    </message>
    <message>
        <source>Started %1 on %2.</source>
        <translation>已在 %2 上启动 %1。</translation>
    </message>
    <message>
        <source>%1 waits on %2 until GPUs are free.</source>
        <translation>%1 正在 %2 上等待 GPU 空闲。</translation>
    </message>
    <message>
        <source>Started %1 on %2, with GPU %3.</source>
        <translation>已在 %2 上启动 %1，使用 GPU %3。</translation>
    </message>
    <message>
        <source>The image has no %1, which Traindock needs to run a command in it.</source>
        <translation>镜像中没有 %1，而 Traindock 在其中运行命令需要它。</translation>
    </message>
    <message>
        <source>Build it on a base with a shell and the usual tools, such as Debian, Ubuntu or Alpine, or add BusyBox to it.</source>
        <translation>请基于带有 Shell 和常用工具的基础镜像（如 Debian、Ubuntu 或 Alpine）构建，或在其中加入 BusyBox。</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>Several runs on %1 are called “%2”.</source>
        <translation>%1 上有多个任务名为“%2”。</translation>
    </message>
    <message>
        <source>Give the ID of the one that you mean.</source>
        <translation>请给出所指任务的 ID。</translation>
    </message>
    <message>
        <source>The log of %1 cannot be read.</source>
        <translation>无法读取 %1 的日志。</translation>
    </message>
    <message>
        <source>It should be in %1. Check that it was not deleted.</source>
        <translation>它应当位于 %1。请确认它没有被删除。</translation>
    </message>
    <message>
        <source>Once its container is removed, only the owner of a run that Traindock launched has one.</source>
        <translation>容器移除后，只有由 Traindock 启动的任务的所有者还保有日志。</translation>
    </message>
    <message>
        <source>[Traindock: %1 of the log is left out here, to keep within log_limit.]</source>
        <translation>[Traindock：为不超过 log_limit，此处略去了 %1 的日志。]</translation>
    </message>
    <message>
        <source>Some files in %1 on %2 are root&apos;s, and cannot be given to you.</source>
        <translation>%2 上 %1 中的部分文件属于 root，且无法转给你。</translation>
    </message>
    <message>
        <source>Run the command in the details there, with sudo.</source>
        <translation>请在那里用 sudo 执行详情中的命令。</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>Dashboard of %1</source>
        <translation>%1 的仪表盘</translation>
    </message>
    <message>
        <source>%1 did not launch.</source>
        <translation>%1 未能启动。</translation>
    </message>
    <message>
        <source>Reconnecting</source>
        <translation>重连中</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>连接中</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>No Docker</source>
        <translation>无 Docker</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>The output could not be written: %1.</source>
        <translation>无法写出结果：%1。</translation>
    </message>
    <message>
        <source>Free some space where it goes, or send it elsewhere.</source>
        <translation>请在目标位置腾出空间，或输出到别处。</translation>
    </message>
    <message>
        <source>%1 [%2]</source>
        <translation>%1 [%2]</translation>
    </message>
    <message>
        <source>Its dashboard and its entry. The container and its files stay.</source>
        <translation>它的仪表盘和列表条目。容器及其文件会保留。</translation>
    </message>
    <message>
        <source>The training on %1, which would be killed with no time to save.</source>
        <translation>%1 上的训练，它将被直接终止，来不及保存。</translation>
    </message>
    <message>
        <source>The log and the folder %1 on %2.</source>
        <translation>日志，以及 %2 上的目录 %1。</translation>
    </message>
    <message>
        <source>%1 was not deleted. This is what would be lost:</source>
        <translation>未删除 %1。删除后将丢失：</translation>
    </message>
    <message>
        <source>This is what would be lost:</source>
        <translation>删除后将丢失：</translation>
    </message>
    <message>
        <source>Delete %1 (yes/no)?</source>
        <translation>删除 %1 吗（yes/no）？</translation>
    </message>
    <message>
        <source>Deleted %1.</source>
        <translation>已删除 %1。</translation>
    </message>
    <message>
        <source>Delete a run, with its log and its outputs.</source>
        <translation>删除任务及其日志和输出。</translation>
    </message>
    <message>
        <source>Do not ask.</source>
        <translation>不询问。</translation>
    </message>
    <message>
        <source>Show the exact commands that are run.</source>
        <translation>显示实际执行的命令。</translation>
    </message>
    <message>
        <source>The project and %1 have passed the checks.</source>
        <translation>项目和 %1 已通过检查。</translation>
    </message>
    <message>
        <source>The image has no TensorBoard, and %1 could not build one that has. Training is not affected.</source>
        <translation>镜像中没有 TensorBoard，%1 也无法构建带有它的镜像。训练不受影响。</translation>
    </message>
    <message>
        <source>That takes Docker and the internet, here or on the server, once. Or add “RUN pip install tensorboard” to the Dockerfile and run again.</source>
        <translation>这需要本机或服务器上有 Docker 并能联网，仅需一次。或者在 Dockerfile 中加入“RUN pip install tensorboard”后重新运行。</translation>
    </message>
    <message>
        <source>Baking %1 into an image on %2…</source>
        <translation>正在 %2 上把 %1 打包成镜像…</translation>
    </message>
    <message>
        <source>%1 does not have the base image %2, and cannot pull it.</source>
        <translation>%1 上没有基础镜像 %2，也无法拉取。</translation>
    </message>
    <message>
        <source>A server with no internet builds only on images that it has. Start from one of those, send it a saved image on the Images page, or build on a computer with Docker.</source>
        <translation>不能联网的服务器只能基于已有的镜像构建。请改用其中之一，或在“镜像”页把已保存的镜像传给它，或在装有 Docker 的电脑上构建。</translation>
    </message>
    <message>
        <source>Building the image on %1…</source>
        <translation>正在 %1 上构建镜像…</translation>
    </message>
    <message>
        <source>Found the image %1.</source>
        <translation>已找到镜像 %1。</translation>
    </message>
    <message>
        <source>The image %1 is up to date.</source>
        <translation>镜像 %1 已是最新。</translation>
    </message>
    <message>
        <source>you asked for it</source>
        <translation>你要求重新构建</translation>
    </message>
    <message>
        <source>The image is built on %1, and its Dockerfile downloads packages or files.</source>
        <translation>镜像将在 %1 上构建，而它的 Dockerfile 需要下载软件包或文件。</translation>
    </message>
    <message>
        <source>A server with no internet or mirror cannot do that. For such a server, build on a computer that has Docker and the same kind of processor, or use an image that is there.</source>
        <translation>不能联网且没有镜像源的服务器无法完成下载。对于这类服务器，请在装有 Docker 且处理器类型相同的电脑上构建，或使用服务器上已有的镜像。</translation>
    </message>
    <message>
        <source>Building the image, as %1…</source>
        <translation>正在构建镜像，因为%1…</translation>
    </message>
    <message>
        <source>Built the image %1.</source>
        <translation>已构建镜像 %1。</translation>
    </message>
    <message>
        <source>Built the image %1, as %2.</source>
        <translation>已构建镜像 %1，因为%2。</translation>
    </message>
    <message>
        <source>The dataset %1 is no longer as it was for %2.</source>
        <translation>数据集 %1 已与 %2 运行时不同。</translation>
    </message>
    <message>
        <source>The new run gets it as it is now. For an exact repeat, put it back first.</source>
        <translation>新任务将使用它现在的内容。如需完全重现，请先把它恢复原样。</translation>
    </message>
    <message>
        <source>%1 files</source>
        <translation>%1 个文件</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>没有变化</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>%1: %2; sent %3.</source>
        <translation>%1：%2；已发送 %3。</translation>
    </message>
    <message>
        <source>Taking over what the build has left in %1…</source>
        <translation>正在取出构建留在 %1 中的文件…</translation>
    </message>
    <message>
        <source>The code is that of %1.</source>
        <translation>使用的是 %1 的代码。</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>%1 is not UTF-8 text.</source>
        <translation>%1 不是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>“%1” is not a pattern for files in the folder to build.</source>
        <translation>“%1”不是构建目录中文件的匹配模式。</translation>
    </message>
    <message>
        <source>Write it as in .dockerignore, such as csrc/**.</source>
        <translation>请按 .dockerignore 的写法填写，例如 csrc/**。</translation>
    </message>
    <message>
        <source>Only the mode has changed, from %1 to %2.</source>
        <translation>只有权限变了，从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>This is not text of up to 1 MiB. Its size went from %1 to %2.</source>
        <translation>这不是 1 MiB 以内的文本。它的大小从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>Cannot compare the files.</source>
        <translation>无法比较文件。</translation>
    </message>
    <message>
        <source>Install diff on this computer.</source>
        <translation>请在本机安装 diff。</translation>
    </message>
    <message>
        <source>%1 has no snapshot. Its code is in the image %2.</source>
        <translation>%1 没有快照。它的代码在镜像 %2 中。</translation>
    </message>
    <message>
        <source>Add “code: .” to traindock.yaml, and later runs will have one.</source>
        <translation>在 traindock.yaml 中加入“code: .”，之后的任务就会有快照。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot make the image %2.</source>
        <translation>%1 上的 Docker 无法生成镜像 %2。</translation>
    </message>
    <message>
        <source>Docker on %1 cannot read %2 in the image.</source>
        <translation>%1 上的 Docker 无法读取镜像中的 %2。</translation>
    </message>
    <message>
        <source>Letting %1 pull %2 itself, if it can…</source>
        <translation>正在让 %1 尝试自行拉取 %2…</translation>
    </message>
    <message>
        <source>The code in %1 is more than the %2 or %3 files that a snapshot takes, most of all in “%4”.</source>
        <translation>%1 中的代码超过了快照的上限（%2 或 %3 个文件），占用最多的是“%4”。</translation>
    </message>
    <message>
        <source>Add that name to %1, or make it a dataset.</source>
        <translation>请把这个名称加入 %1，或把它设为数据集。</translation>
    </message>
    <message>
        <source>The code folder %1 does not exist on this computer.</source>
        <translation>本机上不存在代码目录 %1。</translation>
    </message>
    <message>
        <source>the Dockerfile has changed</source>
        <translation> Dockerfile 有改动</translation>
    </message>
    <message>
        <source>its settings have changed</source>
        <translation>它的设置有改动</translation>
    </message>
    <message>
        <source>%1 has changed</source>
        <translation>%1 有改动</translation>
    </message>
    <message>
        <source>%1 and %2 more have changed</source>
        <translation>%1 和另外 %2 个文件有改动</translation>
    </message>
    <message>
        <source>Cannot store the files in %1 on %2.</source>
        <translation>无法把文件存入 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Check the free space and your quota there. The disk has to allow hard links; if it does not, edit the server and choose another folder for runs.</source>
        <translation>请检查那里的剩余空间和你的配额。该磁盘必须支持硬链接；如果不支持，请编辑服务器并另选任务目录。</translation>
    </message>
    <message>
        <source>That code is no longer whole in %1 on %2.</source>
        <translation>%2 上 %1 中的这份代码已不完整。</translation>
    </message>
    <message>
        <source>Something else has removed or changed files there. The run&apos;s commit and its file uncommitted.patch may still give you the code.</source>
        <translation>有其他程序删除或修改了那里的文件。或许仍可通过该任务的提交和 uncommitted.patch 文件找回代码。</translation>
    </message>
    <message>
        <source>%1 is not empty.</source>
        <translation>%1 不是空目录。</translation>
    </message>
    <message>
        <source>Choose a new or empty folder, so that nothing of yours is replaced.</source>
        <translation>请选择新目录或空目录，以免覆盖你的文件。</translation>
    </message>
    <message>
        <source>Check its permissions, or move it away.</source>
        <translation>请检查它的权限，或把它移走。</translation>
    </message>
    <message>
        <source>Reading what is new in %1…</source>
        <translation>正在读取 %1 中的新内容…</translation>
    </message>
    <message>
        <source>The link %1 leads out of %2, and what it points to does not come along.</source>
        <translation>链接 %1 指向 %2 之外，它的目标不会一同上传。</translation>
    </message>
    <message>
        <source>Put a copy in its place, or add its target as a dataset at the path that the link names.</source>
        <translation>请用副本替换它，或把它的目标添加为数据集，并挂载到链接所指的路径。</translation>
    </message>
    <message>
        <source>Wait for the program that writes it, or move it out of the folder.</source>
        <translation>请等写入它的程序结束，或把它移出该目录。</translation>
    </message>
    <message>
        <source>%1 added</source>
        <translation>新增 %1 个</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>修改 %1 个</translation>
    </message>
    <message>
        <source>%1 removed</source>
        <translation>删除 %1 个</translation>
    </message>
    <message>
        <source>%1 no longer has the file %2 of that code.</source>
        <translation>%1 上已没有这份代码中的文件 %2。</translation>
    </message>
    <message>
        <source>Run the project as it is now.</source>
        <translation>请运行项目的当前版本。</translation>
    </message>
    <message>
        <source>Uploading %1 to %2…</source>
        <translation>正在把 %1 上传到 %2…</translation>
    </message>
    <message>
        <source>Files of %1 take the place of some that a run may have written.</source>
        <translation>%1 中的文件替换了一些可能由任务写入的文件。</translation>
    </message>
    <message>
        <source>Those are now in %1 on %2.</source>
        <translation>被替换的文件现在位于 %2 上的 %1。</translation>
    </message>
    <message>
        <source>The folder above</source>
        <translation>上级目录</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Looking for files…</source>
        <translation>正在查找文件…</translation>
    </message>
    <message>
        <source>%1 items</source>
        <translation>%1 项</translation>
    </message>
    <message>
        <source>Choose a folder on %1</source>
        <translation>选择 %1 上的目录</translation>
    </message>
    <message>
        <source>Click a folder to enter it.</source>
        <translation>单击目录即可进入。</translation>
    </message>
    <message>
        <source>Choose this folder</source>
        <translation>选择此目录</translation>
    </message>
    <message>
        <source>The code of %1 is in %2.</source>
        <translation>%1 的代码已写入 %2。</translation>
    </message>
    <message>
        <source>Write the code that ran into DEST.</source>
        <translation>把当时运行的代码写入 DEST。</translation>
    </message>
    <message>
        <source>Make one image of a run&apos;s environment and code, and save it as FILE.</source>
        <translation>把任务的环境和代码打包成一个镜像，并保存为 FILE。</translation>
    </message>
    <message>
        <source>This takes the code as it is now. For the code that wrote the checkpoint, add --code-of %1.</source>
        <translation>本次使用现在的代码。如需使用写出该检查点的代码，请加上 --code-of %1。</translation>
    </message>
    <message>
        <source>Take the code and the image of this run.</source>
        <translation>使用该任务的代码和镜像。</translation>
    </message>
    <message>
        <source>Build the image although its inputs have not changed.</source>
        <translation>即使输入没有变化也构建镜像。</translation>
    </message>
    <message>
        <source>%1: %2 in %3</source>
        <translation>%1：%2，共 %3</translation>
    </message>
    <message>
        <source>one file</source>
        <translation>1 个文件</translation>
    </message>
    <message>
        <source>%1, which is not among the outputs.</source>
        <translation>%1，它不在输出之中。</translation>
    </message>
    <message>
        <source>The dataset in %1 has files that yours lacks, such as %2.</source>
        <translation>%1 中的数据集含有你的目录中没有的文件，例如 %2。</translation>
    </message>
    <message>
        <source>They stay, as a run may have written them. If they are old uploads, delete them there.</source>
        <translation>这些文件可能由任务写入，因此会保留。如果它们是以前上传的，请在服务器上删除。</translation>
    </message>
    <message>
        <source>No weights</source>
        <translation>没有权重</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未写完</translation>
    </message>
    <message>
        <source>Two saves mixed</source>
        <translation>混有两次保存</translation>
    </message>
    <message>
        <source>%1 has no weights on the server.</source>
        <translation>服务器上的 %1 没有权重。</translation>
    </message>
    <message>
        <source>%1 holds files of two saves on the server, to judge by their times.</source>
        <translation>从文件时间看，服务器上的 %1 混有两次保存的文件。</translation>
    </message>
    <message>
        <source>It is being written, or its writer died. Try again later, or take it as it is from the Files tab or with fetch --incomplete.</source>
        <translation>它正在写入，或写入它的程序已退出。请稍后重试，或在“文件”标签页或用 fetch --incomplete 按原样获取。</translation>
    </message>
    <message>
        <source>A checkpoint is evaluated on its own server, which is %1.</source>
        <translation>检查点只能在它所在的服务器 %1 上评估。</translation>
    </message>
    <message>
        <source>Choose that server. Only resuming moves a checkpoint to another.</source>
        <translation>请选择该服务器。只有继续训练才会把检查点移到另一台服务器。</translation>
    </message>
    <message>
        <source>Waiting for another download into %1…</source>
        <translation>正在等待另一个下载到 %1 的任务…</translation>
    </message>
    <message>
        <source>Cannot put %1 into %2: %3.</source>
        <translation>无法把 %1 放入 %2：%3。</translation>
    </message>
    <message>
        <source>Move away what has that name there, or check the folder&apos;s permissions.</source>
        <translation>请移走那里的同名项目，或检查该文件夹的权限。</translation>
    </message>
    <message>
        <source>%1 is saved anew faster than it can be downloaded.</source>
        <translation>%1 重新保存的速度快于下载速度。</translation>
    </message>
    <message>
        <source>Try again when the run has ended.</source>
        <translation>请在运行结束后重试。</translation>
    </message>
    <message>
        <source>one file, %1</source>
        <translation>1 个文件，%1</translation>
    </message>
    <message>
        <source>%1 files, %2</source>
        <translation>%1 个文件，%2</translation>
    </message>
    <message>
        <source>Pictures are shown up to %1.</source>
        <translation>只能显示不超过 %1 的图片。</translation>
    </message>
    <message>
        <source>Download it to look at it.</source>
        <translation>请下载后查看。</translation>
    </message>
    <message>
        <source>Cannot read %1.</source>
        <translation>无法读取 %1。</translation>
    </message>
    <message>
        <source>The run may have removed it, or it belongs to another account.</source>
        <translation>运行可能已将其删除，或它属于其他账户。</translation>
    </message>
    <message>
        <source>The run has logged no curve named “%1”.</source>
        <translation>该运行没有记录名为“%1”的曲线。</translation>
    </message>
    <message>
        <source>Log it for TensorBoard, or keep the newest instead.</source>
        <translation>请为 TensorBoard 记录该曲线，或改为保留最新的检查点。</translation>
    </message>
    <message>
        <source>Choose one of: %1.</source>
        <translation>请从中选择：%1。</translation>
    </message>
    <message>
        <source>%1 changed while it was copied.</source>
        <translation>%1 在复制期间发生了变化。</translation>
    </message>
    <message>
        <source>Stop its run first, or choose a checkpoint that stays.</source>
        <translation>请先停止它的运行，或选择一个不再变化的检查点。</translation>
    </message>
    <message>
        <source>Sharing the files of %1…</source>
        <translation>正在共享 %1 的文件…</translation>
    </message>
    <message>
        <source>The run&apos;s files are not shared on %1 now.</source>
        <translation>该运行的文件目前未在 %1 上共享。</translation>
    </message>
    <message>
        <source>Check your connection, or ask the run&apos;s owner to share them again.</source>
        <translation>请检查连接，或请运行的所有者重新共享。</translation>
    </message>
    <message>
        <source>Shared files</source>
        <translation>共享的文件</translation>
    </message>
    <message>
        <source>%1 was not deleted, since some of its files have not arrived.</source>
        <translation>%1 的部分文件尚未到达，因此未删除。</translation>
    </message>
    <message>
        <source>Choose a folder outside the run&apos;s own, and try again.</source>
        <translation>请选择该运行文件夹之外的文件夹，然后重试。</translation>
    </message>
    <message>
        <source>Nothing was deleted, since %1 has changed meanwhile.</source>
        <translation>%1 在此期间已发生变化，因此未删除任何内容。</translation>
    </message>
    <message>
        <source>Look at the files again, and choose anew.</source>
        <translation>请重新查看文件并再次选择。</translation>
    </message>
    <message>
        <source>Cannot delete all of these files of %1.</source>
        <translation>无法全部删除 %1 的这些文件。</translation>
    </message>
    <message>
        <source>They may belong to another account. The details name them.</source>
        <translation>它们可能属于其他账户。详情中列出了这些文件。</translation>
    </message>
    <message>
        <source>The code of runs</source>
        <translation>各运行的代码</translation>
    </message>
    <message>
        <source>Docker&apos;s images, of all accounts</source>
        <translation>所有账户的 Docker 镜像</translation>
    </message>
    <message>
        <source>Old images that no run needs: %1</source>
        <translation>任务不再需要的旧镜像：%1</translation>
    </message>
    <message>
        <source>Shipping cache</source>
        <translation>传输缓存</translation>
    </message>
    <message>
        <source>A run is using the dataset %1.</source>
        <translation>有运行正在使用数据集 %1。</translation>
    </message>
    <message>
        <source>Wait for its end, or stop it.</source>
        <translation>请等待它结束，或将其停止。</translation>
    </message>
    <message>
        <source>Cannot remove the dataset %1.</source>
        <translation>无法删除数据集 %1。</translation>
    </message>
    <message>
        <source>Some files may belong to another account. The details name them.</source>
        <translation>部分文件可能属于其他账户。详情中列出了这些文件。</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Snapshots</source>
        <translation>快照</translation>
    </message>
    <message>
        <source>Datasets</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Safe: its files are on this computer</source>
        <translation>可删除：本机已有它的文件</translation>
    </message>
    <message>
        <source>Safe while you have the original</source>
        <translation>只要原件还在即可删除</translation>
    </message>
    <message>
        <source>Safe to remove</source>
        <translation>可以删除</translation>
    </message>
    <message>
        <source>Only on the server: %1</source>
        <translation>仅在服务器上：%1</translation>
    </message>
    <message>
        <source>Not all of it can be checked</source>
        <translation>部分内容无法检查</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>See the Images page</source>
        <translation>见“镜像”页面</translation>
    </message>
    <message>
        <source>Goes with the runs</source>
        <translation>随运行一起删除</translation>
    </message>
    <message>
        <source>Cannot tell what %1 holds.</source>
        <translation>无法确定 %1 包含什么。</translation>
    </message>
    <message>
        <source>Copy without deleting.</source>
        <translation>请只复制而不删除。</translation>
    </message>
    <message>
        <source>Nothing was copied or deleted: deleting in “%1” on %2 would reach %3.</source>
        <translation>未复制或删除任何内容：在 %2 上的“%1”中删除会波及 %3。</translation>
    </message>
    <message>
        <source>Traindock never clears a home, ~/.ssh or the runs. Choose a folder of its own, or copy without deleting.</source>
        <translation>Traindock 绝不会清空主目录、~/.ssh 或各运行。请选择一个专用文件夹，或只复制而不删除。</translation>
    </message>
    <message>
        <source>Delete %1 runs?</source>
        <translation>删除 %1 个运行？</translation>
    </message>
    <message>
        <source>This removes the containers, logs and folders of %1.</source>
        <translation>这会删除 %1 的容器、日志和文件夹。</translation>
    </message>
    <message>
        <source>Files of this run are still being downloaded.</source>
        <translation>该运行的文件仍在下载。</translation>
    </message>
    <message>
        <source>Wait for that, or cancel it, before you delete the run.</source>
        <translation>请等待下载完成或将其取消，再删除该运行。</translation>
    </message>
    <message>
        <source>Of the chosen runs, %1 cannot be deleted.</source>
        <translation>所选运行中有 %1 个无法删除。</translation>
    </message>
    <message>
        <source>A run has to be your own and to have ended, with no download under way.</source>
        <translation>只能删除属于您、已经结束且没有正在进行下载的运行。</translation>
    </message>
    <message>
        <source>Delete runs</source>
        <translation>删除运行</translation>
    </message>
    <message>
        <source>Download, then delete</source>
        <translation>先下载，再删除</translation>
    </message>
    <message>
        <source>Brings all files and the log to %1, and deletes only once they are there.</source>
        <translation>把所有文件和日志下载到 %1，确认到达后才删除。</translation>
    </message>
    <message>
        <source>Not all files can be listed, so some may exist nowhere else. %1</source>
        <translation>无法列出全部文件，因此有些文件可能别处没有。%1</translation>
    </message>
    <message>
        <source>Delete files of %1</source>
        <translation>删除 %1 的文件</translation>
    </message>
    <message>
        <source>There is nothing to delete.</source>
        <translation>没有可删除的内容。</translation>
    </message>
    <message>
        <source>This deletes %1:</source>
        <translation>将删除 %1：</translation>
    </message>
    <message>
        <source>Delete these on %1?</source>
        <translation>删除 %1 上的这些内容？</translation>
    </message>
    <message>
        <source>Copies on this computer stay. The deletion cannot be undone.</source>
        <translation>本机上的副本会保留。删除无法撤销。</translation>
    </message>
    <message>
        <source>Clear the other checkpoints of %1?</source>
        <translation>清除 %1 的其他检查点？</translation>
    </message>
    <message>
        <source>These stay on the server, with any that has no number, such as best.pt:</source>
        <translation>以下检查点以及没有编号的检查点（如 best.pt）会留在服务器上：</translation>
    </message>
    <message>
        <source>Delete the rest</source>
        <translation>删除其余的</translation>
    </message>
    <message>
        <source>Outputs with no copy on this computer: %1.</source>
        <translation>本机没有副本的输出：%1。</translation>
    </message>
    <message>
        <source>There may be more. %1</source>
        <translation>可能还有更多。%1</translation>
    </message>
    <message>
        <source>Add --download DEST to bring it here first, or --yes to lose it.</source>
        <translation>加上 --download DEST 可先下载到本机，加上 --yes 则放弃这些内容。</translation>
    </message>
    <message>
        <source>First bring all its files and its log into DEST.</source>
        <translation>先把它的所有文件和日志下载到 DEST。</translation>
    </message>
    <message>
        <source>Would copy %1</source>
        <translation>将复制 %1</translation>
    </message>
    <message>
        <source>Would delete %1</source>
        <translation>将删除 %1</translation>
    </message>
    <message>
        <source>List what would be copied and deleted, and do neither.</source>
        <translation>列出将要复制和删除的内容，但不执行。</translation>
    </message>
    <message>
        <source>Copy checkpoints that look unfinished too.</source>
        <translation>看起来未写完的检查点也一并复制。</translation>
    </message>
    <message>
        <source>--newest takes a number from 1 to %1.</source>
        <translation>--newest 需要 1 到 %1 之间的数字。</translation>
    </message>
    <message>
        <source>Give either --lowest or --highest.</source>
        <translation>--lowest 和 --highest 只能指定一个。</translation>
    </message>
    <message>
        <source>Left on the server: %1.</source>
        <translation>留在服务器上的：%1。</translation>
    </message>
    <message>
        <source>The fetch command brings everything.</source>
        <translation>fetch 命令可以下载全部内容。</translation>
    </message>
    <message>
        <source>Share its curves and files too, read-only.</source>
        <translation>同时以只读方式共享它的曲线和文件。</translation>
    </message>
    <message>
        <source>Stop sharing its curves and files.</source>
        <translation>停止共享它的曲线和文件。</translation>
    </message>
    <message>
        <source>Keep only the newest N checkpoints in DEST.</source>
        <translation>在 DEST 中只保留最新的 N 个检查点。</translation>
    </message>
    <message>
        <source>Keep the checkpoint at which this curve is lowest.</source>
        <translation>保留该曲线最低处的检查点。</translation>
    </message>
    <message>
        <source>Keep the checkpoint at which this curve is highest.</source>
        <translation>保留该曲线最高处的检查点。</translation>
    </message>
    <message>
        <source>Where --from and --code-of find their run.</source>
        <translation>--from 和 --code-of 所指运行所在的服务器。</translation>
    </message>
    <message>
        <source>KIND</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>SIZE</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 of %2 is free.</source>
        <translation>共 %2，可用 %1。</translation>
    </message>
    <message>
        <source>Show what takes space on a server, and what exists only there.</source>
        <translation>显示服务器上哪些内容占用空间，以及哪些只存在于那里。</translation>
    </message>
    <message>
        <source>What has no copy on this computer will be lost (%1):</source>
        <translation>本机没有副本的内容将会丢失（%1）：</translation>
    </message>
    <message>
        <source>What has no copy on this computer will be lost (%1).</source>
        <translation>本机没有副本的内容将会丢失（%1）。</translation>
    </message>
    <message>
        <source>%1 (exit code %2)</source>
        <translation>%1（退出码 %2）</translation>
    </message>
    <message>
        <source>A package was built for NumPy %1, and the image has NumPy %2.</source>
        <translation>某个软件包是为 NumPy %1 构建的，而镜像中是 NumPy %2。</translation>
    </message>
    <message>
        <source>A package was made for another NumPy than the image has.</source>
        <translation>某个软件包适用的 NumPy 版本与镜像中的不同。</translation>
    </message>
    <message>
        <source>Add “numpy&lt;2” to the requirements, or upgrade that package. PyTorch works with NumPy 2 from version 2.3 on.</source>
        <translation>请在依赖中加入“numpy&lt;2”，或升级该软件包。PyTorch 从 2.3 版起支持 NumPy 2。</translation>
    </message>
    <message>
        <source>%1 was built for another version of a library than the image has.</source>
        <translation>%1 是为另一个版本的库构建的，与镜像中的不符。</translation>
    </message>
    <message>
        <source>%1 was built for another version of %2 than the image has.</source>
        <translation>%1 是为另一个版本的 %2 构建的，与镜像中的不符。</translation>
    </message>
    <message>
        <source>Install the build that suits the image, or build it from its source in the Dockerfile. Check that no later “pip install” replaces the framework.</source>
        <translation>请安装与镜像匹配的构建，或在 Dockerfile 中从源码构建。并检查后面的“pip install”没有替换框架。</translation>
    </message>
    <message>
        <source>Hugging Face gives this model or dataset only to approved accounts.</source>
        <translation>Hugging Face 只向获得批准的账号提供此模型或数据集。</translation>
    </message>
    <message>
        <source>the secret %1</source>
        <translation>机密 %1</translation>
    </message>
    <message>
        <source>The code cannot start threads, since Docker before 20.10.10 blocks the call that newer images use for it.</source>
        <translation>代码无法启动线程，因为 20.10.10 之前的 Docker 会拦截较新镜像为此使用的系统调用。</translation>
    </message>
    <message>
        <source>Have Docker upgraded, or use an image that is based on Ubuntu 20.04 or Debian 11. “--security-opt seccomp=unconfined” under extra also helps, and takes away one of the container&apos;s protections.</source>
        <translation>请升级 Docker，或使用基于 Ubuntu 20.04 或 Debian 11 的镜像。在 extra 中加入“--security-opt seccomp=unconfined”也有效，但会去掉容器的一项保护。</translation>
    </message>
    <message>
        <source>The server has Docker %1.</source>
        <translation>服务器上是 Docker %1。</translation>
    </message>
    <message>
        <source>The code could not connect to its proxy.</source>
        <translation>代码无法连接到它的代理。</translation>
    </message>
    <message>
        <source>Correct or remove http_proxy and https_proxy, which may come from the project, the image or the server&apos;s ~/.docker/config.json. In a container, 127.0.0.1 is the container itself, so a proxy at that address takes “network: host”.</source>
        <translation>请更正或移除 http_proxy 和 https_proxy，它们可能来自项目、镜像或服务器的 ~/.docker/config.json。在容器中，127.0.0.1 是容器自身，因此使用该地址的代理需要“network: host”。</translation>
    </message>
    <message>
        <source>The code could not connect to the proxy %1.</source>
        <translation>代码无法连接到代理 %1。</translation>
    </message>
    <message>
        <source>%1 comes from %2.</source>
        <translation>%1 来自 %2。</translation>
    </message>
    <message>
        <source>A kernel failed on the GPU: %1.</source>
        <translation>GPU 上的一个核函数失败了：%1。</translation>
    </message>
    <message>
        <source>An index was out of range, such as a label beyond the number of classes or a token beyond the vocabulary. With CUDA_LAUNCH_BLOCKING=1 the traceback shows where.</source>
        <translation>有索引越界，例如标签超出了类别数，或词元超出了词表。设置 CUDA_LAUNCH_BLOCKING=1 后，回溯会显示出错位置。</translation>
    </message>
    <message>
        <source>With CUDA_LAUNCH_BLOCKING=1 the traceback shows where. If it comes at random and always on one card, show the server&apos;s administrator the Xid lines in “sudo dmesg”.</source>
        <translation>设置 CUDA_LAUNCH_BLOCKING=1 后，回溯会显示出错位置。如果错误随机出现且总在同一块卡上，请把“sudo dmesg”中的 Xid 行给服务器管理员看。</translation>
    </message>
    <message>
        <source>The server&apos;s kernel noted: %1</source>
        <translation>服务器内核的记录：%1</translation>
    </message>
    <message>
        <source>A script has Windows line ends (CRLF), which the shell cannot read.</source>
        <translation>某个脚本使用了 Windows 换行符（CRLF），shell 无法读取。</translation>
    </message>
    <message>
        <source>Save it with LF line ends, or run “dos2unix” on it. The line “*.sh text eol=lf” in .gitattributes keeps it so.</source>
        <translation>请以 LF 换行符保存它，或对它运行“dos2unix”。在 .gitattributes 中加入“*.sh text eol=lf”可以保持这一点。</translation>
    </message>
    <message>
        <source>The CUDA driver library in the container does not match the server&apos;s NVIDIA driver.</source>
        <translation>容器中的 CUDA 驱动库与服务器的 NVIDIA 驱动不匹配。</translation>
    </message>
    <message>
        <source>If the driver was upgraded, have the server restarted. Otherwise the image brings a library of its own: remove /usr/local/cuda/compat in the Dockerfile.</source>
        <translation>如果驱动刚升级过，请重启服务器。否则是镜像自带了驱动库：请在 Dockerfile 中删除 /usr/local/cuda/compat。</translation>
    </message>
    <message>
        <source>The server&apos;s GPUs are not ready, since NVIDIA&apos;s Fabric Manager is not running.</source>
        <translation>服务器的 GPU 尚未就绪，因为 NVIDIA Fabric Manager 没有运行。</translation>
    </message>
    <message>
        <source>Ask its administrator to start nvidia-fabricmanager, in the same version as the driver.</source>
        <translation>请让服务器管理员启动与驱动版本相同的 nvidia-fabricmanager。</translation>
    </message>
    <message>
        <source>The GPU is held by another process, and admits only one at a time.</source>
        <translation>这块 GPU 被另一个进程占用，而它同一时间只允许一个进程。</translation>
    </message>
    <message>
        <source>Choose a free GPU, or wait for it. In that mode, which nvidia-smi calls “E. Process”, each process of the run needs a GPU of its own too.</source>
        <translation>请选择空闲的 GPU，或等它空出来。在 nvidia-smi 称为“E. Process”的这种模式下，运行的每个进程也都需要独占一块 GPU。</translation>
    </message>
    <message>
        <source>cuDNN could not start, most likely because TensorFlow had taken all of the GPU&apos;s memory.</source>
        <translation>cuDNN 无法启动，很可能是因为 TensorFlow 已占用了全部显存。</translation>
    </message>
    <message>
        <source>Switch on memory growth with TF_FORCE_GPU_ALLOW_GROWTH=true, and check that no one else is on the same GPU. If it stays, the image&apos;s cuDNN does not suit its TensorFlow.</source>
        <translation>请用 TF_FORCE_GPU_ALLOW_GROWTH=true 开启显存按需增长，并检查没有别人在用同一块 GPU。如果仍然如此，则是镜像的 cuDNN 与其 TensorFlow 不匹配。</translation>
    </message>
    <message>
        <source>These GPUs cannot reach each other directly (P2P).</source>
        <translation>这些 GPU 之间无法直接通信（P2P）。</translation>
    </message>
    <message>
        <source>Set NCCL_P2P_DISABLE=1 and NCCL_IB_DISABLE=1.</source>
        <translation>请设置 NCCL_P2P_DISABLE=1 和 NCCL_IB_DISABLE=1。</translation>
    </message>
    <message>
        <source>This build of MindSpore has no support for the device target %1.</source>
        <translation>此 MindSpore 构建不支持设备目标 %1。</translation>
    </message>
    <message>
        <source>Use the build of MindSpore that is made for the server&apos;s cards, or change the code&apos;s device_target.</source>
        <translation>请使用适合服务器加速卡的 MindSpore 构建，或修改代码中的 device_target。</translation>
    </message>
    <message>
        <source>The image&apos;s framework is a build for the CPU only.</source>
        <translation>镜像中的框架是仅支持 CPU 的构建。</translation>
    </message>
    <message>
        <source>Use a base image with a CUDA build, and check that no “pip install” in the Dockerfile replaces it.</source>
        <translation>请使用带 CUDA 构建的基础镜像，并检查 Dockerfile 中的“pip install”没有替换它。</translation>
    </message>
    <message>
        <source>Weights &amp; Biases has no key to log in with.</source>
        <translation>Weights &amp; Biases 没有可用于登录的密钥。</translation>
    </message>
    <message>
        <source>Add WANDB_API_KEY to the project&apos;s secrets. On a server with no internet, set WANDB_MODE=offline, and run “wandb sync” on the files that you download.</source>
        <translation>请把 WANDB_API_KEY 加入项目的机密。如果服务器不能联网，请设置 WANDB_MODE=offline，再对下载的文件运行“wandb sync”。</translation>
    </message>
    <message>
        <source>The code asked for input, and a run has no keyboard.</source>
        <translation>代码要求输入，而运行没有键盘。</translation>
    </message>
    <message>
        <source>The code compiles CUDA kernels, and the image has no CUDA compiler (nvcc).</source>
        <translation>代码需要编译 CUDA 核函数，而镜像中没有 CUDA 编译器（nvcc）。</translation>
    </message>
    <message>
        <source>Use a base image whose tag has “devel” instead of “runtime”.</source>
        <translation>请使用标签含“devel”而不是“runtime”的基础镜像。</translation>
    </message>
    <message>
        <source>The code compiles as it runs, and the image has no C compiler (gcc).</source>
        <translation>代码在运行时需要编译，而镜像中没有 C 编译器（gcc）。</translation>
    </message>
    <message>
        <source>Add “RUN apt-get update &amp;&amp; apt-get install -y gcc g++” to the Dockerfile, or use a base image whose tag has “devel”. torch.compile and Triton need one.</source>
        <translation>请在 Dockerfile 中加入“RUN apt-get update &amp;&amp; apt-get install -y gcc g++”，或使用标签含“devel”的基础镜像。torch.compile 和 Triton 需要编译器。</translation>
    </message>
    <message>
        <source>%1 was built for another version of PyTorch than the image has.</source>
        <translation>%1 是为另一个版本的 PyTorch 构建的，与镜像中的不符。</translation>
    </message>
    <message>
        <source>Install both in one command, in versions that belong together.</source>
        <translation>请用一条命令安装两者，并选择相互匹配的版本。</translation>
    </message>
    <message>
        <source>A package was built for a newer system than the image&apos;s: it needs %1.</source>
        <translation>某个软件包是为比镜像更新的系统构建的：它需要 %1。</translation>
    </message>
    <message>
        <source>Use a newer base image, or an older build of that package.</source>
        <translation>请使用更新的基础镜像，或该软件包较旧的构建。</translation>
    </message>
    <message>
        <source>The code had more files open than it may.</source>
        <translation>代码打开的文件数超过了上限。</translation>
    </message>
    <message>
        <source>Use fewer data-loader workers, or call torch.multiprocessing.set_sharing_strategy(&quot;file_system&quot;). “ulimit -n 65536;” before the command raises the limit.</source>
        <translation>请减少数据加载进程，或调用 torch.multiprocessing.set_sharing_strategy(&quot;file_system&quot;)。在命令前加上“ulimit -n 65536;”可以提高上限。</translation>
    </message>
    <message>
        <source>The code could not open %1, and may have no permission to read it.</source>
        <translation>代码无法打开 %1，可能没有读取权限。</translation>
    </message>
    <message>
        <source>It calls such a file missing. Make it readable with “chmod a+r”, or run as root; safetensors saves its files for their owner alone.</source>
        <translation>代码会把这样的文件报告为不存在。请用“chmod a+r”使其可读，或以 root 运行；safetensors 保存的文件只有所有者可读。</translation>
    </message>
    <message>
        <source>The file is in the container.</source>
        <translation>该文件就在容器中。</translation>
    </message>
    <message>
        <source>No sample shows more than %1 of it in use.</source>
        <translation>所有采样中的用量都不超过 %1。</translation>
    </message>
    <message>
        <source>A bus error also comes when a memory-mapped file shrinks or its network disk fails.</source>
        <translation>内存映射的文件变小，或其所在的网络磁盘出错时，也会出现总线错误。</translation>
    </message>
    <message>
        <source>PyTorch could not write a checkpoint, as happens when a disk is full or a quota is used up.</source>
        <translation>PyTorch 无法写入检查点，磁盘已满或配额用尽时会这样。</translation>
    </message>
    <message>
        <source>The code did not find a file or folder that it needs.</source>
        <translation>代码没有找到它需要的文件或文件夹。</translation>
    </message>
    <message>
        <source>The code did not find %1.</source>
        <translation>代码没有找到 %1。</translation>
    </message>
    <message>
        <source>Make what it reads readable with “chmod -R a+rX”, and have it write to the outputs folder. If it needs folders that are root&apos;s in the image, run it as root; the outputs still become yours.</source>
        <translation>请用“chmod -R a+rX”使它要读的内容可读，并让它写入输出文件夹。如果它需要镜像中属于 root 的文件夹，请以 root 运行；输出仍然归你所有。</translation>
    </message>
    <message>
        <source>the download %1</source>
        <translation>下载项 %1</translation>
    </message>
    <message>
        <source>Add its address to the project&apos;s downloads, with the path at which the code looks for it. Or download it yourself, and add its folder as a dataset.</source>
        <translation>把它的地址加入项目的 downloads，并写明代码查找它的路径。或者自行下载，再把它的目录添加为数据集。</translation>
    </message>
    <message>
        <source>Have this computer fetch it, with this among the project&apos;s downloads: {url: %1, at: %2}</source>
        <translation>在项目的 downloads 中加入这一项，由本机代为获取：{url: %1, at: %2}</translation>
    </message>
    <message>
        <source>PATH</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>the model %1</source>
        <translation>模型 %1</translation>
    </message>
    <message>
        <source>Add the model to the project&apos;s models, and this computer fetches it for the server. For a dataset, download it and add its folder.</source>
        <translation>把模型加入项目的 models，本机会替服务器获取。如果是数据集，请下载后添加它的目录。</translation>
    </message>
    <message>
        <source>The code wants something from Hugging Face that the project&apos;s models lack.</source>
        <translation>代码需要 Hugging Face 上的内容，而项目的 models 中没有。</translation>
    </message>
    <message>
        <source>A run with models does not ask Hugging Face itself, unless it has HF_HUB_OFFLINE=0.</source>
        <translation>带有 models 的任务不会自行访问 Hugging Face，除非设置了 HF_HUB_OFFLINE=0。</translation>
    </message>
    <message>
        <source>Accept its terms on its page. Then add a model to the project&apos;s models, which this computer fetches with its own login, or add HF_TOKEN to the project&apos;s secrets.</source>
        <translation>请在它的页面上接受条款。然后把模型加入项目的 models，由本机用自己的登录信息获取；或者把 HF_TOKEN 加入项目的机密变量。</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Docker&apos;s confinement</source>
        <translation>Docker 的隔离</translation>
    </message>
    <message>
        <source>These are missing, or are BusyBox&apos;s smaller versions: %1. Sending and fetching files will fail.</source>
        <translation>这些工具缺失，或是 BusyBox 的精简版：%1。发送和取回文件将会失败。</translation>
    </message>
    <message>
        <source>Have GNU&apos;s coreutils, findutils and tar installed, and first on the PATH.</source>
        <translation>请安装 GNU 的 coreutils、findutils 和 tar，并让它们排在 PATH 最前面。</translation>
    </message>
    <message>
        <source>Clear your old images on the Images page. For more room, have %1 moved to a bigger disk, with “root” in /etc/containerd/config.toml. Docker&apos;s “data-root” does not move it.</source>
        <translation>在“镜像”页面清理你的旧镜像。如需更多空间，请通过 /etc/containerd/config.toml 中的“root”把 %1 移到更大的磁盘。Docker 的“data-root”不会移动它。</translation>
    </message>
    <message>
        <source>Docker remaps users, so runs get --userns=host to use your files.</source>
        <translation>Docker 会重映射用户，因此任务使用 --userns=host 来访问你的文件。</translation>
    </message>
    <message>
        <source>Docker uses SELinux, so runs get label=disable to use your files.</source>
        <translation>Docker 启用了 SELinux，因此任务使用 label=disable 来访问你的文件。</translation>
    </message>
    <message>
        <source>No server&apos;s cards are known yet, so its CUDA %1 is checked against them before the upload.</source>
        <translation>还不知道服务器的显卡，上传前会核对它们是否适合其 CUDA %1。</translation>
    </message>
    <message>
        <source>Its CUDA %1 does not suit the %2 and the driver %3 of %4, and no other image of that version does. Ask for another version, or choose another server.</source>
        <translation>它的 CUDA %1 不适合 %4 的 %2 和驱动 %3，该版本的其他镜像也不适合。请改用其他版本，或选择其他服务器。</translation>
    </message>
    <message>
        <source>Its CUDA %1 suits the %2 and the driver %3 of %4.</source>
        <translation>它的 CUDA %1 适合 %4 的 %2 和驱动 %3。</translation>
    </message>
    <message>
        <source>%1 asks for %2, so the image has %3 %4.</source>
        <translation>%1 要求 %2，因此镜像带有 %3 %4。</translation>
    </message>
    <message>
        <source>%1 asks for %2. No image with that is known, so pip installs it.</source>
        <translation>%1 要求 %2。没有已知的镜像带有它，因此由 pip 安装。</translation>
    </message>
    <message>
        <source>The code calls torch.load, and PyTorch 2.5.1 is the last that opens older checkpoints that way.</source>
        <translation>代码调用了 torch.load，而 PyTorch 2.5.1 是最后一个能这样打开旧检查点的版本。</translation>
    </message>
    <message>
        <source>The project pins packages that have no build for a Python after 3.%1, so the image has PyTorch %2.</source>
        <translation>项目固定的一些包没有适用于 Python 3.%1 之后版本的构建，因此镜像带有 PyTorch %2。</translation>
    </message>
    <message>
        <source>No version is asked for, so the image has PyTorch %1.</source>
        <translation>没有指定版本，因此镜像带有 PyTorch %1。</translation>
    </message>
    <message>
        <source>CUDA code gets compiled, so it is the bigger image with nvcc.</source>
        <translation>需要编译 CUDA 代码，因此使用带 nvcc 的较大镜像。</translation>
    </message>
    <message>
        <source>JAX brings its own CUDA through pip.</source>
        <translation>JAX 通过 pip 自带 CUDA。</translation>
    </message>
    <message>
        <source>The project&apos;s lists call for Python 3.%1.</source>
        <translation>项目的依赖清单需要 Python 3.%1。</translation>
    </message>
    <message>
        <source>%1 names %2, which is not in the project&apos;s folder, so the build will fail.</source>
        <translation>%1 引用了 %2，但它不在项目目录中，构建将会失败。</translation>
    </message>
    <message>
        <source>%1 names files of the computer on which it was made, so the build will fail. Take out each “@ file:///…”.</source>
        <translation>%1 引用了生成它的那台电脑上的文件，构建将会失败。请删除每一处“@ file:///…”。</translation>
    </message>
    <message>
        <source>%1 is not valid TOML, so it is left out.</source>
        <translation>%1 不是有效的 TOML，已略过。</translation>
    </message>
    <message>
        <source>The versions follow %1, and not poetry.lock.</source>
        <translation>版本以 %1 为准，而不是 poetry.lock。</translation>
    </message>
    <message>
        <source>%1 locks nothing, so it is left out.</source>
        <translation>%1 没有锁定任何内容，已略过。</translation>
    </message>
    <message>
        <source>uv installs the versions in uv.lock.</source>
        <translation>uv 安装 uv.lock 中的版本。</translation>
    </message>
    <message>
        <source>uv installs what pyproject.toml lists.</source>
        <translation>uv 安装 pyproject.toml 列出的包。</translation>
    </message>
    <message>
        <source>conda makes the environment of %1.</source>
        <translation>conda 按 %1 创建环境。</translation>
    </message>
    <message>
        <source>It installs %1.</source>
        <translation>它会安装 %1。</translation>
    </message>
    <message>
        <source>pip installs the Python packages of %1, from a copy of the list. The template conda would read the file itself.</source>
        <translation>pip 按清单的副本安装 %1 中的 Python 包。conda 模板则会直接读取该文件。</translation>
    </message>
    <message>
        <source>pip installs the project&apos;s packages, from a copy of their list.</source>
        <translation>pip 按清单的副本安装项目的包。</translation>
    </message>
    <message>
        <source>It installs what pyproject.toml lists.</source>
        <translation>它会安装 pyproject.toml 列出的包。</translation>
    </message>
    <message>
        <source>The project installs itself as a package, with what that needs.</source>
        <translation>项目会把自己连同依赖作为包安装。</translation>
    </message>
    <message>
        <source>%1 is installed as a package, with what that needs.</source>
        <translation>%1 会连同依赖作为包安装。</translation>
    </message>
    <message>
        <source>The code imports packages that no list names, so it installs them too: %1.</source>
        <translation>代码导入了清单中没有的包，因此也会安装它们：%1。</translation>
    </message>
    <message>
        <source>The training code uses %1.</source>
        <translation>训练代码使用 %1。</translation>
    </message>
    <message>
        <source>The code uses %1.</source>
        <translation>代码使用 %1。</translation>
    </message>
    <message>
        <source>What is in %1 looks like old results, so .dockerignore leaves it out.</source>
        <translation>%1 中的内容像是旧的结果，因此 .dockerignore 将其排除。</translation>
    </message>
    <message>
        <source>CUDA %1</source>
        <translation>CUDA %1</translation>
    </message>
    <message>
        <source>12.8 or newer</source>
        <translation>12.8 或更新</translation>
    </message>
    <message>
        <source>11.8 or newer</source>
        <translation>11.8 或更新</translation>
    </message>
    <message>
        <source>12.6 or older</source>
        <translation>12.6 或更旧</translation>
    </message>
    <message>
        <source>11.7 or older</source>
        <translation>11.7 或更旧</translation>
    </message>
    <message>
        <source>The %1 of %2 has compute capability %3, and the image&apos;s framework was built for other cards (%4).</source>
        <translation>%2 的 %1 计算能力为 %3，而镜像中的框架是为其他显卡构建的（%4）。</translation>
    </message>
    <message>
        <source>The code will fail with “no kernel image is available”.</source>
        <translation>代码将因“no kernel image is available”而失败。</translation>
    </message>
    <message>
        <source>The code will probably fail with “no kernel image is available”.</source>
        <translation>代码很可能因“no kernel image is available”而失败。</translation>
    </message>
    <message>
        <source>Use a build of the framework for CUDA %1, or another server.</source>
        <translation>请使用面向 CUDA %1 的框架构建，或换一台服务器。</translation>
    </message>
    <message>
        <source>GPU %2 of %1 is split with MIG, and gives nothing by itself.</source>
        <translation>%1 的 GPU %2 已用 MIG 拆分，本身无法使用。</translation>
    </message>
    <message>
        <source>Have instances made on it, or choose another server.</source>
        <translation>请让管理员在它上面创建实例，或选择其他服务器。</translation>
    </message>
    <message>
        <source>The text has no compose service that may train.</source>
        <translation>文本中没有可能用于训练的 compose 服务。</translation>
    </message>
    <message>
        <source>The text has no service “%1”.</source>
        <translation>文本中没有服务“%1”。</translation>
    </message>
    <message>
        <source>Check that it is valid YAML, and that the service has an image or a build.</source>
        <translation>请检查它是否为有效的 YAML，以及服务是否有 image 或 build。</translation>
    </message>
    <message>
        <source>A run is one container, with no such setting.</source>
        <translation>一个任务就是一个容器，没有这项设置。</translation>
    </message>
    <message>
        <source>This is the service %1. For another one (%2), paste only that.</source>
        <translation>这是服务 %1。如需其他服务（%2），请只粘贴那一个。</translation>
    </message>
    <message>
        <source>Paste only the command, the service or the job.</source>
        <translation>请只粘贴命令、服务或作业。</translation>
    </message>
    <message>
        <source>Paste a command such as “docker run --gpus all IMAGE python train.py”, a compose file or an sbatch script.</source>
        <translation>请粘贴类似“docker run --gpus all IMAGE python train.py”的命令、compose 文件或 sbatch 脚本。</translation>
    </message>
    <message>
        <source>%1 is the code. Each run gets a snapshot of it at %2, and what it writes there is ready to download.</source>
        <translation>%1 是代码。每个任务会在 %2 得到它的快照，写入那里的内容可以直接下载。</translation>
    </message>
    <message>
        <source>What the code writes to %1 is kept with each run, ready to download, in place of %2.</source>
        <translation>代码写入 %1 的内容随每个任务保存，可以直接下载，不再使用 %2。</translation>
    </message>
    <message>
        <source>%1 is the outputs folder. Each run gets its own on the server, ready to download, in place of %2. It starts empty, so add what the code reads as a dataset.</source>
        <translation>%1 是输出目录。每个任务在服务器上有自己的一份，可以直接下载，不再使用 %2。它起初是空的，代码要读取的内容请添加为数据集。</translation>
    </message>
    <message>
        <source>Results seem to go to %1 too, but only the outputs folder is offered for download.</source>
        <translation>结果似乎也会写入 %1，但只有输出目录可供下载。</translation>
    </message>
    <message>
        <source>Slurm would start the command %1 times on each node, and here it starts once. Choose a launcher if the code does not start its own processes.</source>
        <translation>Slurm 会在每个节点上启动该命令 %1 次，而这里只启动一次。如果代码不会自行启动进程，请选择一个启动器。</translation>
    </message>
    <message>
        <source>Only Slurm has a use for this.</source>
        <translation>只有 Slurm 用得到它。</translation>
    </message>
    <message>
        <source>The run has the project&apos;s image and datasets.</source>
        <translation>任务使用项目的镜像和数据集。</translation>
    </message>
    <message>
        <source>The image gives the environment.</source>
        <translation>环境由镜像提供。</translation>
    </message>
    <message>
        <source>The script has loops or conditions. They are left out, and the commands in them are not, so check the command.</source>
        <translation>脚本中有循环或条件。它们已被略去，其中的命令则保留，请检查命令。</translation>
    </message>
    <message>
        <source>The command starts in the project&apos;s folder.</source>
        <translation>命令从项目目录开始运行。</translation>
    </message>
    <message>
        <source>The sbatch script has no command to run.</source>
        <translation>sbatch 脚本中没有要运行的命令。</translation>
    </message>
    <message>
        <source>Paste all of it, with the line that starts the training.</source>
        <translation>请粘贴整个脚本，包括启动训练的那一行。</translation>
    </message>
    <message>
        <source>%1 cannot get the base image %2 from its registry.</source>
        <translation>%1 无法从镜像仓库获取基础镜像 %2。</translation>
    </message>
    <message>
        <source>Check the name and the network. If the registry is blocked, name a mirror in the preferences, set the build argument BASE or FROM to an image that you can get, or load the image from a file with “docker load”.</source>
        <translation>请检查名称和网络。如果仓库无法访问，请在偏好设置中填写镜像源，把构建参数 BASE 或 FROM 改为你能获取的镜像，或用“docker load”从文件载入。</translation>
    </message>
    <message>
        <source>Wrote a %1, which starts from %2.</source>
        <translation>已写入 %1，它基于 %2。</translation>
    </message>
    <message>
        <source>%1 cannot be put into the container, as another folder is in the way.</source>
        <translation>%1 无法放入容器，因为有另一个目录挡住了它。</translation>
    </message>
    <message>
        <source>Give the download another place, or take out the dataset that is mounted there.</source>
        <translation>请给下载项换一个位置，或去掉挂载在那里的数据集。</translation>
    </message>
    <message>
        <source>%1 has InfiniBand, but the image lacks its library, so the servers talk over TCP, which is slower.</source>
        <translation>%1 有 InfiniBand，但镜像缺少它的库，因此服务器之间改用较慢的 TCP 通信。</translation>
    </message>
    <message>
        <source>Install libibverbs1 and ibverbs-providers in the Dockerfile.</source>
        <translation>请在 Dockerfile 中安装 libibverbs1 和 ibverbs-providers。</translation>
    </message>
    <message>
        <source>Write one, have one written from a template, or set the project to use an existing image.</source>
        <translation>请写一个、用模板生成一个，或把项目设为使用现有镜像。</translation>
    </message>
    <message>
        <source>%1 has Windows line ends (CRLF), which a shell cannot run.</source>
        <translation>%1 使用 Windows 换行符（CRLF），Shell 无法运行。</translation>
    </message>
    <message>
        <source>Save it with LF line ends, or run: %1</source>
        <translation>请以 LF 换行符保存，或运行：%1</translation>
    </message>
    <message>
        <source>The code imports %1, which the image does not have.</source>
        <translation>代码导入了 %1，但镜像中没有。</translation>
    </message>
    <message>
        <source>Add what gives it, probably %1, to the project&apos;s requirements or its Dockerfile.</source>
        <translation>请把提供它的包（可能是 %1）加入项目的依赖清单或 Dockerfile。</translation>
    </message>
    <message>
        <source>This computer cannot download %1.</source>
        <translation>本机无法下载 %1。</translation>
    </message>
    <message>
        <source>Check its network and its proxy.</source>
        <translation>请检查本机的网络和代理。</translation>
    </message>
    <message>
        <source>%1 answers with the error %2.</source>
        <translation>%1 返回错误 %2。</translation>
    </message>
    <message>
        <source>Check the address in a browser.</source>
        <translation>请在浏览器中检查该地址。</translation>
    </message>
    <message>
        <source>%1 redirects in a circle, or to a less safe address.</source>
        <translation>%1 循环重定向，或重定向到不够安全的地址。</translation>
    </message>
    <message>
        <source>The download of %1 cannot be resumed.</source>
        <translation>%1 的下载无法续传。</translation>
    </message>
    <message>
        <source>Run again, and it starts afresh.</source>
        <translation>再次运行即可重新开始。</translation>
    </message>
    <message>
        <source>The download needs %1, but the disk of %2 has only %3 free.</source>
        <translation>下载需要 %1，但 %2 所在的磁盘只剩 %3。</translation>
    </message>
    <message>
        <source>Make room there, and run again.</source>
        <translation>请在那里腾出空间，然后再次运行。</translation>
    </message>
    <message>
        <source>%1 is a web page, and not a file.</source>
        <translation>%1 是网页，不是文件。</translation>
    </message>
    <message>
        <source>Use a direct link. If there is none, download the file yourself, and add its folder as a dataset.</source>
        <translation>请使用直链。如果没有，请自行下载文件，再把它的目录添加为数据集。</translation>
    </message>
    <message>
        <source>The answer of %1 is too long.</source>
        <translation>%1 的响应过长。</translation>
    </message>
    <message>
        <source>The file cannot be locked.</source>
        <translation>无法锁定该文件。</translation>
    </message>
    <message>
        <source>Where Hugging Face is blocked, name a mirror in the preferences.</source>
        <translation>如果无法访问 Hugging Face，请在偏好设置中填写镜像源。</translation>
    </message>
    <message>
        <source>Hugging Face has no model %1, or does not give it to you.</source>
        <translation>Hugging Face 上没有模型 %1，或者你无权获取。</translation>
    </message>
    <message>
        <source>Check the name. For a private or gated model, accept its terms on its page, and run “hf auth login” on this computer.</source>
        <translation>请检查名称。对于私有或受限模型，请在它的页面上接受条款，并在本机运行“hf auth login”。</translation>
    </message>
    <message>
        <source>The answer of Hugging Face about %1 makes no sense.</source>
        <translation>Hugging Face 关于 %1 的响应无法理解。</translation>
    </message>
    <message>
        <source>Check the mirror in the preferences, and the variable HF_ENDPOINT.</source>
        <translation>请检查偏好设置中的镜像源和环境变量 HF_ENDPOINT。</translation>
    </message>
    <message>
        <source>Hugging Face cannot be asked about %1, so the run gets what this computer&apos;s cache has of it.</source>
        <translation>无法向 Hugging Face 查询 %1，因此任务使用本机缓存中已有的内容。</translation>
    </message>
    <message>
        <source>That is enough if the code has run on this computer.</source>
        <translation>如果代码在本机运行过，这就足够了。</translation>
    </message>
    <message>
        <source>%1 of %2 has arrived damaged.</source>
        <translation>%2 的 %1 下载后已损坏。</translation>
    </message>
    <message>
        <source>Run again. If it happens again, try another mirror.</source>
        <translation>请再次运行。如果仍然如此，请换一个镜像源。</translation>
    </message>
    <message>
        <source>%1 has no file “%2”.</source>
        <translation>%1 中没有文件“%2”。</translation>
    </message>
    <message>
        <source>Correct the pattern. The details list its files.</source>
        <translation>请更正该模式。详情中列出了它的文件。</translation>
    </message>
    <message>
        <source>Downloading %1 (%2) to this computer…</source>
        <translation>正在把 %1（%2）下载到本机…</translation>
    </message>
    <message>
        <source>%1 cannot be read.</source>
        <translation>无法读取 %1。</translation>
    </message>
    <message>
        <source>Delete it, and it is downloaded again.</source>
        <translation>删除它，之后会重新下载。</translation>
    </message>
    <message>
        <source>%1 cannot be unpacked.</source>
        <translation>无法解压 %1。</translation>
    </message>
    <message>
        <source>Check that it is a zip or tar archive, and that this computer&apos;s disk has room.</source>
        <translation>请检查它是否为 zip 或 tar 归档，以及本机磁盘是否有空间。</translation>
    </message>
    <message>
        <source>Downloading %1 to this computer…</source>
        <translation>正在把 %1 下载到本机…</translation>
    </message>
    <message>
        <source>The command still needs a value for %1.</source>
        <translation>命令中的 %1 还需要一个值。</translation>
    </message>
    <message>
        <source>The script cannot start without it. Put yours in its place.</source>
        <translation>没有它脚本无法启动。请把它替换为你的值。</translation>
    </message>
    <message>
        <source>“%1” is not the name of a stage.</source>
        <translation>“%1”不是构建阶段的名称。</translation>
    </message>
    <message>
        <source>Write the name that follows AS in the Dockerfile.</source>
        <translation>请填写 Dockerfile 中 AS 后面的名称。</translation>
    </message>
    <message>
        <source>“%1” is not the name of a model on Hugging Face.</source>
        <translation>“%1”不是 Hugging Face 上的模型名称。</translation>
    </message>
    <message>
        <source>Write it as the code does, such as timm/resnet18.a1_in1k, or as NAME@REVISION. A folder on this computer is a dataset.</source>
        <translation>请按代码中的写法填写，例如 timm/resnet18.a1_in1k，或写成 NAME@REVISION。本机上的目录应添加为数据集。</translation>
    </message>
    <message>
        <source>The address of a download holds a login, and traindock.yaml is plain text.</source>
        <translation>下载地址中含有登录信息，而 traindock.yaml 是明文。</translation>
    </message>
    <message>
        <source>Download the file yourself, and add its folder as a dataset.</source>
        <translation>请自行下载文件，再把它的目录添加为数据集。</translation>
    </message>
    <message>
        <source>“%1” is not an address to download from.</source>
        <translation>“%1”不是可供下载的地址。</translation>
    </message>
    <message>
        <source>Start it with https:// or http://.</source>
        <translation>请以 https:// 或 http:// 开头。</translation>
    </message>
    <message>
        <source>The download %1 has no place.</source>
        <translation>下载项 %1 没有存放位置。</translation>
    </message>
    <message>
        <source>Give the path at which the code looks for it, with its name.</source>
        <translation>请写明代码查找它的路径，包括文件名。</translation>
    </message>
    <message>
        <source>Download %1 on this computer, and give it to the code.</source>
        <translation>在本机下载 %1，并交给代码。</translation>
    </message>
    <message>
        <source>The script needs a value for %1. A run sees data from outside the project&apos;s folder only once you add it as a dataset.</source>
        <translation>脚本需要 %1 的值。项目目录之外的数据，只有添加为数据集后任务才能看到。</translation>
    </message>
    <message>
        <source>The script needs a value for %1.</source>
        <translation>脚本需要 %1 的值。</translation>
    </message>
    <message>
        <source>Check the command against the README, which has: %1</source>
        <translation>请对照 README 检查命令，其中写的是：%1</translation>
    </message>
    <message>
        <source>%1, service %2</source>
        <translation>%1，服务 %2</translation>
    </message>
    <message>
        <source>it installs packages only after the container is made</source>
        <translation>它在容器创建之后才安装包</translation>
    </message>
    <message>
        <source>its name suggests another use</source>
        <translation>从名称看它另有用途</translation>
    </message>
    <message>
        <source>it copies %1, which is not there</source>
        <translation>它要复制的 %1 不存在</translation>
    </message>
    <message>
        <source>its CUDA is too old for the cards made since 2020</source>
        <translation>它的 CUDA 对 2020 年以来的显卡来说太旧</translation>
    </message>
    <message>
        <source>it installs none of the project&apos;s dependencies</source>
        <translation>它没有安装项目的任何依赖</translation>
    </message>
    <message>
        <source>A new Dockerfile, from a template</source>
        <translation>用模板新建 Dockerfile</translation>
    </message>
    <message>
        <source>The image follows the project&apos;s own %1.</source>
        <translation>镜像采用项目自己的 %1。</translation>
    </message>
    <message>
        <source>The project has %1, but %2. So the image comes from a template.</source>
        <translation>项目中有 %1，但%2。因此镜像来自模板。</translation>
    </message>
    <message>
        <source>The code seems to load %1. This computer fetches that once, so the server needs no internet for it.</source>
        <translation>代码似乎会加载 %1。本机只获取一次，服务器无需为此联网。</translation>
    </message>
    <message>
        <source>The code seems to write to %1, so that is the outputs folder.</source>
        <translation>代码似乎写入 %1，因此它就是输出目录。</translation>
    </message>
    <message>
        <source>All that a run writes in the project&apos;s folder is kept as its results.</source>
        <translation>任务在项目目录中写入的所有内容都会作为结果保留。</translation>
    </message>
    <message>
        <source>Nothing seems to write for TensorBoard, so there is no dashboard.</source>
        <translation>似乎没有代码为 TensorBoard 写数据，因此没有仪表盘。</translation>
    </message>
    <message>
        <source>The code seems to resume with %1.</source>
        <translation>代码似乎通过 %1 续训。</translation>
    </message>
    <message>
        <source>%1 takes a checkpoint with %2, so it seems to evaluate.</source>
        <translation>%1 通过 %2 接收检查点，因此它似乎用于评估。</translation>
    </message>
    <message>
        <source>The script imports modules from outside its own folder, so PYTHONPATH names their place.</source>
        <translation>脚本导入了自身目录之外的模块，因此用 PYTHONPATH 指明它们的位置。</translation>
    </message>
    <message>
        <source>The code may download its data. If the server has no internet, get the data onto this computer, and add its folder as a dataset.</source>
        <translation>代码可能会下载数据。如果服务器不能联网，请把数据取到本机，再把它的目录添加为数据集。</translation>
    </message>
    <message>
        <source>The script&apos;s paths seem to start at %1, so the command goes there first.</source>
        <translation>脚本中的路径似乎以 %1 为起点，因此命令会先进入该目录。</translation>
    </message>
    <message>
        <source>Is %1 the script to run? These look as likely: %2.</source>
        <translation>要运行的脚本是 %1 吗？这些也同样可能：%2。</translation>
    </message>
    <message>
        <source>Docker on %1 is a snap, which does not see %2.</source>
        <translation>%1 上的 Docker 是 snap 版，看不到 %2。</translation>
    </message>
    <message>
        <source>Docker on %1 may not enter %2. That disk is probably shared with root_squash.</source>
        <translation>%1 上的 Docker 无权进入 %2。该磁盘很可能是以 root_squash 方式共享的。</translation>
    </message>
    <message>
        <source>Use a folder in your home whose name does not start with a dot. The folder for runs is among the server&apos;s settings.</source>
        <translation>请使用主目录下名称不以点开头的目录。任务目录可在服务器的设置中修改。</translation>
    </message>
    <message>
        <source>Edit the server, and choose a folder for runs on a disk of its own, such as one in /var/tmp or /scratch.</source>
        <translation>请编辑服务器，把任务目录设在它自己的磁盘上，例如 /var/tmp 或 /scratch 下。</translation>
    </message>
    <message>
        <source>Let others pass through each folder above it, with chmod o+x, or copy it to a disk of the server&apos;s own.</source>
        <translation>请用 chmod o+x 允许他人通过它上面的每级目录，或把它复制到服务器自己的磁盘。</translation>
    </message>
    <message>
        <source>sudo on %1 does not start Docker.</source>
        <translation>%1 上的 sudo 无法启动 Docker。</translation>
    </message>
    <message>
        <source>Its own words are in the details. A place in the docker group makes sudo needless.</source>
        <translation>详情中有它的原话。加入 docker 组后就不再需要 sudo。</translation>
    </message>
    <message>
        <source>The address of a mirror holds a login, which would end up in images.</source>
        <translation>镜像源地址中含有登录信息，它会被留在镜像里。</translation>
    </message>
    <message>
        <source>Use a mirror that needs none.</source>
        <translation>请使用无需登录的镜像源。</translation>
    </message>
    <message>
        <source>“%1” is not the address of a mirror.</source>
        <translation>“%1”不是镜像源的地址。</translation>
    </message>
    <message>
        <source>Write it like https://mirror.example.edu/simple.</source>
        <translation>请写成类似 https://mirror.example.edu/simple 的形式。</translation>
    </message>
    <message>
        <source>%1 in %2 may hold a login, and stays on this computer.</source>
        <translation>%2 中的 %1 可能含有登录信息，只留在本机。</translation>
    </message>
    <message>
        <source>If the code needs a token, add its variable, such as HF_TOKEN, to the project&apos;s secrets.</source>
        <translation>如果代码需要令牌，请把对应的环境变量（如 HF_TOKEN）加入项目的机密变量。</translation>
    </message>
    <message>
        <source>Your ssh_config has a RemoteCommand that leads on from %1. Traindock does not run it, and works on %1 itself.</source>
        <translation>你的 ssh_config 中有一条从 %1 继续跳转的 RemoteCommand。Traindock 不会运行它，而是直接在 %1 上工作。</translation>
    </message>
    <message>
        <source>To reach the computer behind it, add that one as a server, with this one as its ProxyJump.</source>
        <translation>要访问它后面的电脑，请把那台添加为服务器，并把这一台设为它的 ProxyJump。</translation>
    </message>
    <message>
        <source>%1 allows only a few tries at a login, and your keys have used them up.</source>
        <translation>%1 只允许少数几次登录尝试，你的密钥已把次数用完。</translation>
    </message>
    <message>
        <source>Edit the server and choose the right key file, or the password. In ssh_config, IdentityFile with “IdentitiesOnly yes” does the same.</source>
        <translation>请编辑服务器，选择正确的密钥文件或改用密码。在 ssh_config 中，IdentityFile 加上“IdentitiesOnly yes”效果相同。</translation>
    </message>
    <message>
        <source>%1 offers only algorithms that your ssh_config does not allow.</source>
        <translation>%1 只提供你的 ssh_config 不允许的算法。</translation>
    </message>
    <message>
        <source>For an old server, add a line such as “HostKeyAlgorithms +ssh-rsa” there. The details name what it offers.</source>
        <translation>对于旧服务器，请在其中加入类似“HostKeyAlgorithms +ssh-rsa”的一行。详情中列出了它提供的算法。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Mirrors</source>
        <translation>镜像源</translation>
    </message>
    <message>
        <source>Python packages</source>
        <translation>Python 包</translation>
    </message>
    <message>
        <source>An index for pip and uv, ending in /simple</source>
        <translation>供 pip 和 uv 使用的索引，以 /simple 结尾</translation>
    </message>
    <message>
        <source>conda packages</source>
        <translation>conda 包</translation>
    </message>
    <message>
        <source>The address above its channels</source>
        <translation>各频道的上一级地址</translation>
    </message>
    <message>
        <source>Docker Hub</source>
        <translation>Docker Hub</translation>
    </message>
    <message>
        <source>A registry that mirrors it</source>
        <translation>它的镜像仓库</translation>
    </message>
    <message>
        <source>Hugging Face</source>
        <translation>Hugging Face</translation>
    </message>
    <message>
        <source>An endpoint, as for HF_ENDPOINT</source>
        <translation>端点，同 HF_ENDPOINT</translation>
    </message>
    <message>
        <source>There is no script %1 in %2.</source>
        <translation>%2 中没有脚本 %1。</translation>
    </message>
    <message>
        <source>Give its path from the project&apos;s folder.</source>
        <translation>请给出它相对于项目目录的路径。</translation>
    </message>
    <message>
        <source>The Dockerfile starts from %1.</source>
        <translation>Dockerfile 基于 %1。</translation>
    </message>
    <message>
        <source>The first run writes a Dockerfile for its server, starting from an image such as %1. To get one now, run this again with --template %2.</source>
        <translation>首次运行时会为所用服务器写入 Dockerfile，基于类似 %1 的镜像。如需现在生成，请加上 --template %2 再次运行本命令。</translation>
    </message>
    <message>
        <source>With --script, you can choose among: %1.</source>
        <translation>可以用 --script 从这些脚本中选择：%1。</translation>
    </message>
    <message>
        <source>The project&apos;s own images are: %1.</source>
        <translation>项目自己的镜像有：%1。</translation>
    </message>
    <message>
        <source>Choose the base image for this server&apos;s GPUs.</source>
        <translation>按这台服务器的 GPU 选择基础镜像。</translation>
    </message>
    <message>
        <source>The training script, if it is not the likeliest.</source>
        <translation>训练脚本，用于它不是最可能的那一个时。</translation>
    </message>
    <message>
        <source>Print a “docker run” line, a compose service or an sbatch script as traindock.yaml. LINE may be a file, or - for stdin.</source>
        <translation>把“docker run”命令、compose 服务或 sbatch 脚本输出为 traindock.yaml。LINE 可以是文件，或用 - 表示标准输入。</translation>
    </message>
    <message>
        <source>The compose service to take.</source>
        <translation>要采用的 compose 服务。</translation>
    </message>
    <message>
        <source>The code imports %1, which is gone from PyTorch %2 on, so the image has %3.</source>
        <translation>代码导入了 %1，而 PyTorch 从 %2 起已不再提供它，因此镜像使用 %3。</translation>
    </message>
    <message>
        <source>%1 is a list for conda, but pip installed those of its packages that end in pypi_0, so the build will fail. Replace it with the environment.yml that “conda env export” prints.</source>
        <translation>%1 是给 conda 用的列表，但其中以 pypi_0 结尾的包是由 pip 安装的，因此构建会失败。请用“conda env export”输出的 environment.yml 替换它。</translation>
    </message>
    <message>
        <source>Which packages give these modules: %1? Name them in a requirements.txt.</source>
        <translation>这些模块来自哪些包：%1？请在 requirements.txt 中列出。</translation>
    </message>
    <message>
        <source>This looks like YOLOv5 or its offspring: train.py writes to runs, and resumes from a checkpoint. It gets one idle GPU.</source>
        <translation>这看起来是 YOLOv5 或其衍生项目：train.py 写入 runs，并可从检查点恢复。它将使用一块空闲 GPU。</translation>
    </message>
    <message>
        <source>It starts from scratch, since a server may be unable to download weights. To fine-tune, put weights here and name them after --weights.</source>
        <translation>它从头开始训练，因为服务器可能无法下载权重。如需微调，请把权重放在这里，并在 --weights 后写上其名称。</translation>
    </message>
    <message>
        <source>%1 is not valid YAML, so it is left out.</source>
        <translation>%1 不是有效的 YAML，因此未采用。</translation>
    </message>
    <message>
        <source>Kept for %1, which waits in the queue</source>
        <translation>留给正在排队的 %1</translation>
    </message>
    <message>
        <source>Looking for free GPUs…</source>
        <translation>正在查找空闲的 GPU…</translation>
    </message>
    <message>
        <source>%1 is left out.</source>
        <translation>已排除 %1。</translation>
    </message>
    <message>
        <source>None of the servers that answer has the GPUs that the project asks for.</source>
        <translation>有响应的服务器都没有项目所需的 GPU。</translation>
    </message>
    <message>
        <source>Ask for fewer, or choose a server yourself.</source>
        <translation>请减少数量，或自行选择服务器。</translation>
    </message>
    <message>
        <source>Queued %1 trials of %2 on %3.</source>
        <translation>已将 %2 的 %1 个试验加入 %3 的队列。</translation>
    </message>
    <message>
        <source>Only what they write to %1 is kept.</source>
        <translation>只保留它们写入 %1 的内容。</translation>
    </message>
    <message>
        <source>Not all trials of %1 were queued.</source>
        <translation>%1 的试验未能全部加入队列。</translation>
    </message>
    <message>
        <source>The run has not started yet.</source>
        <translation>任务尚未开始。</translation>
    </message>
    <message>
        <source>Its curves show up here once it logs some.</source>
        <translation>任务记录指标后，曲线会显示在这里。</translation>
    </message>
    <message>
        <source>Curves come from TensorBoard&apos;s event files, from CSV and JSON Lines files with a column such as step or epoch, and from trainer_state.json.</source>
        <translation>曲线来自 TensorBoard 的事件文件、带有 step 或 epoch 等列的 CSV 和 JSON Lines 文件，以及 trainer_state.json。</translation>
    </message>
    <message>
        <source>The code logs to W&amp;B, whose files are not read. Switch its logger to TensorBoard or CSV.</source>
        <translation>代码把指标记录到 W&amp;B，而其文件不会被读取。请把记录器改为 TensorBoard 或 CSV。</translation>
    </message>
    <message>
        <source>The code has to write them below %1.</source>
        <translation>代码必须把它们写在 %1 之下。</translation>
    </message>
    <message>
        <source>No numbers with steps were found in %1.</source>
        <translation>在 %1 中没有找到带步数的数值。</translation>
    </message>
    <message>
        <source>The run has not written a file with metrics yet.</source>
        <translation>任务还没有写出含有指标的文件。</translation>
    </message>
    <message>
        <source>The run has written no file with metrics.</source>
        <translation>任务没有写出含有指标的文件。</translation>
    </message>
    <message>
        <source>about %1 left</source>
        <translation>约剩 %1</translation>
    </message>
    <message>
        <source>epoch %1 of %2</source>
        <translation>第 %1 轮，共 %2 轮</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>“%1” cannot be the name of a parameter.</source>
        <translation>“%1”不能用作参数名。</translation>
    </message>
    <message>
        <source>Use letters, digits, dots, dashes and underscores, and start with a letter. The name “checkpoint” is taken.</source>
        <translation>请使用字母、数字、点、连字符和下划线，并以字母开头。名称“checkpoint”已被占用。</translation>
    </message>
    <message>
        <source>The command does not use “%1”, so its value would change nothing.</source>
        <translation>命令没有使用“%1”，因此它的值不起作用。</translation>
    </message>
    <message>
        <source>Write %1 in the command, where the value goes.</source>
        <translation>请在命令中需要该值的位置写上 %1。</translation>
    </message>
    <message>
        <source>No setting needs more than four levels.</source>
        <translation>任何设置都不需要超过四层。</translation>
    </message>
    <message>
        <source>“%1” is not a time of up to a year.</source>
        <translation>“%1”不是一年以内的时长。</translation>
    </message>
    <message>
        <source>Write it with its unit, like 90m, 8h or 2d.</source>
        <translation>请带上单位，例如 90m、8h 或 2d。</translation>
    </message>
    <message>
        <source>“%1” is not a number of retries.</source>
        <translation>“%1”不是有效的重试次数。</translation>
    </message>
    <message>
        <source>Write a number from 0 to %1.</source>
        <translation>请填写 0 到 %1 之间的数字。</translation>
    </message>
    <message>
        <source>Write a whole number.</source>
        <translation>请填写整数。</translation>
    </message>
    <message>
        <source>The range of “%1” needs two bounds, and either “steps” or “draws”.</source>
        <translation>“%1”的范围需要两个边界，以及“steps”或“draws”之一。</translation>
    </message>
    <message>
        <source>A goal has either “max” or “min”.</source>
        <translation>目标只能有“max”或“min”之一。</translation>
    </message>
    <message>
        <source>The range of “%1” is empty.</source>
        <translation>“%1”的范围为空。</translation>
    </message>
    <message>
        <source>Give the lower bound first. On a log scale, it has to be above 0.</source>
        <translation>请先写下界。使用对数刻度时，下界必须大于 0。</translation>
    </message>
    <message>
        <source>The range of “%1” cannot give %2 values.</source>
        <translation>“%1”的范围无法给出 %2 个值。</translation>
    </message>
    <message>
        <source>Ask for 2 to %1.</source>
        <translation>请指定 2 到 %1 个。</translation>
    </message>
    <message>
        <source>The sweep has no values for “%1”.</source>
        <translation>扫参没有给出“%1”的取值。</translation>
    </message>
    <message>
        <source>List some, or take it out of the sweep.</source>
        <translation>请列出一些值，或把它从扫参中移除。</translation>
    </message>
    <message>
        <source>The sweep has more than %1 trials.</source>
        <translation>扫参的试验超过了 %1 个。</translation>
    </message>
    <message>
        <source>Try fewer values, or random draws in the place of a grid.</source>
        <translation>请减少取值，或用随机抽样代替网格。</translation>
    </message>
    <message>
        <source>Not every trial has a value for “%1”.</source>
        <translation>并非每个试验都有“%1”的值。</translation>
    </message>
    <message>
        <source>Give it in each trial, or under “params”.</source>
        <translation>请在每个试验中或在“params”下给出它。</translation>
    </message>
    <message>
        <source>The project has no sweep.</source>
        <translation>该项目没有扫参。</translation>
    </message>
    <message>
        <source>Add one to traindock.yaml, such as “sweep: {lr: [0.1, 0.01]}”, and write {lr} in the command.</source>
        <translation>请在 traindock.yaml 中添加，例如“sweep: {lr: [0.1, 0.01]}”，并在命令中写上 {lr}。</translation>
    </message>
    <message>
        <source>“%1” does not set a parameter of the project.</source>
        <translation>“%1”设置的不是该项目的参数。</translation>
    </message>
    <message>
        <source>Declare it under “params” in traindock.yaml, and write {NAME} in the command.</source>
        <translation>请在 traindock.yaml 的“params”下声明它，并在命令中写上 {NAME}。</translation>
    </message>
    <message>
        <source>Write NAME=VALUE, with one of: %1.</source>
        <translation>请写成 NAME=VALUE，名称为以下之一：%1。</translation>
    </message>
    <message>
        <source>%1 (number %2)</source>
        <translation>%1（编号 %2）</translation>
    </message>
    <message>
        <source>%1 has no whole checkpoint.</source>
        <translation>%1 没有完整的检查点。</translation>
    </message>
    <message>
        <source>Its Files tab shows what it has written.</source>
        <translation>它的“文件”标签页显示了它写出的内容。</translation>
    </message>
    <message>
        <source>The code has called it the best.</source>
        <translation>代码把它命名为最佳。</translation>
    </message>
    <message>
        <source>Of those that were saved, it has the best %1.</source>
        <translation>在已保存的检查点中，它的 %1 最好。</translation>
    </message>
    <message>
        <source>It is the run&apos;s only checkpoint.</source>
        <translation>这是该任务唯一的检查点。</translation>
    </message>
    <message>
        <source>It is the newest, since the run&apos;s files do not tell which is best.</source>
        <translation>这是最新的一个，因为从任务的文件中无法判断哪个最好。</translation>
    </message>
    <message>
        <source>The checkpoint of %1 is now at %2.</source>
        <translation>%1 的检查点现在位于 %2。</translation>
    </message>
    <message>
        <source>%1 does not wait in the queue.</source>
        <translation>%1 没有在排队。</translation>
    </message>
    <message>
        <source>Only a run that waits can be moved.</source>
        <translation>只能移动等待中的任务。</translation>
    </message>
    <message>
        <source>starts when GPUs are free</source>
        <translation>GPU 空闲时启动</translation>
    </message>
    <message>
        <source>number %1 in its sweep&apos;s queue</source>
        <translation>在扫参队列中排第 %1 位</translation>
    </message>
    <message>
        <source>number %1 in the queue</source>
        <translation>在队列中排第 %1 位</translation>
    </message>
    <message>
        <source>The sweep is paused.</source>
        <translation>扫参已暂停。</translation>
    </message>
    <message>
        <source>No more trials start until you resume it.</source>
        <translation>在你继续之前，不会再启动新的试验。</translation>
    </message>
    <message>
        <source>The sweep has paused, because its first three trials failed in the same way.</source>
        <translation>扫参已暂停，因为前三个试验以相同的方式失败。</translation>
    </message>
    <message>
        <source>Read the log of one. Then resume the sweep, or cancel the rest and run the corrected code.</source>
        <translation>请查看其中一个的日志，然后继续扫参，或取消其余试验并运行修正后的代码。</translation>
    </message>
    <message>
        <source>Someone may have stopped them. Resume the sweep to start them again.</source>
        <translation>可能有人停止了它们。继续扫参即可重新启动。</translation>
    </message>
    <message>
        <source>Its results are still there. Run the remaining trials as a new sweep.</source>
        <translation>结果仍然保留。请把剩余的试验作为新的扫参运行。</translation>
    </message>
    <message>
        <source>A name, or all tags together, hold at most %1 characters.</source>
        <translation>名称或全部标签合计最多 %1 个字符。</translation>
    </message>
    <message>
        <source>The data of that sweep has since been replaced by a newer version.</source>
        <translation>该扫参的数据已被较新的版本替换。</translation>
    </message>
    <message>
        <source>Run these trials as a new sweep, from the project.</source>
        <translation>请从项目中把这些试验作为新的扫参运行。</translation>
    </message>
    <message>
        <source>Choose a server for %1</source>
        <translation>为 %1 选择服务器</translation>
    </message>
    <message>
        <source>starred</source>
        <translation>星标</translation>
    </message>
    <message>
        <source>A range takes two numbers.</source>
        <translation>范围需要两个数字。</translation>
    </message>
    <message>
        <source>Write it like 0.0001, 0.1.</source>
        <translation>请写成 0.0001, 0.1 这样的形式。</translation>
    </message>
    <message>
        <source>Reading the curves…</source>
        <translation>正在读取曲线…</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>TensorBoard on %1</source>
        <translation>%1 上的 TensorBoard</translation>
    </message>
    <message>
        <source>A sweep of %1 trials</source>
        <translation>含 %1 个试验的扫参</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Give a parameter this value; may be repeated.</source>
        <translation>为参数指定此值；可重复使用。</translation>
    </message>
    <message>
        <source>Use this server too if it has GPUs free; may be repeated.</source>
        <translation>如果此服务器有空闲的 GPU，也使用它；可重复使用。</translation>
    </message>
    <message>
        <source>--or is for a new training on one server.</source>
        <translation>--or 仅用于在一台服务器上开始新的训练。</translation>
    </message>
    <message>
        <source>No longer waiting. The sweep goes on.</source>
        <translation>已不再等待。扫参继续进行。</translation>
    </message>
    <message>
        <source>--at-once takes a number of trials.</source>
        <translation>--at-once 需要一个试验数量。</translation>
    </message>
    <message>
        <source>You have no sweep “%1” on %2.</source>
        <translation>你在 %2 上没有名为“%1”的扫参。</translation>
    </message>
    <message>
        <source>Its name is that of its trials, without their number.</source>
        <translation>扫参的名称就是其试验的名称去掉编号。</translation>
    </message>
    <message>
        <source>Name the sweep.</source>
        <translation>为扫参命名。</translation>
    </message>
    <message>
        <source>Wait for the trials, and fail unless all finish.</source>
        <translation>等待各试验结束；未全部完成则失败。</translation>
    </message>
    <message>
        <source>Run at most this many trials at a time on a server.</source>
        <translation>在一台服务器上最多同时运行这么多试验。</translation>
    </message>
    <message>
        <source>Queue the trials of a project&apos;s sweep, and print its name.</source>
        <translation>把项目扫参的试验加入队列，并输出扫参的名称。</translation>
    </message>
    <message>
        <source>Change what waits: pause, resume or cancel a sweep, or move a run to the front or back.</source>
        <translation>调整等待中的内容：暂停、继续或取消扫参，或把任务移到队首或队尾。</translation>
    </message>
    <message>
        <source>You have no runs of “%1” on %2.</source>
        <translation>你在 %2 上没有“%1”的任务。</translation>
    </message>
    <message>
        <source>%1 has the best %2.</source>
        <translation>%1 的 %2 最好。</translation>
    </message>
    <message>
        <source>Print your runs with their parameters and metrics.</source>
        <translation>输出你的任务及其参数和指标。</translation>
    </message>
    <message>
        <source>Only the runs of this project.</source>
        <translation>仅限此项目的任务。</translation>
    </message>
    <message>
        <source>Only the trials of this sweep.</source>
        <translation>仅限此扫参的试验。</translation>
    </message>
    <message>
        <source>Only the rows that fit, such as “lr&lt;0.01”.</source>
        <translation>仅限符合条件的行，例如“lr&lt;0.01”。</translation>
    </message>
    <message>
        <source>Give each metric&apos;s best value in the place of its last.</source>
        <translation>给出每个指标的最佳值，而不是最后的值。</translation>
    </message>
    <message>
        <source>Give the mean of runs that differ only in their seed.</source>
        <translation>对仅随机种子不同的任务给出平均值。</translation>
    </message>
    <message>
        <source>Print CSV.</source>
        <translation>输出 CSV。</translation>
    </message>
    <message>
        <source>The environment on %1 has no %2. The Curves tab works without it.</source>
        <translation>%1 上的环境没有 %2。“曲线”标签页不依赖它。</translation>
    </message>
    <message>
        <source>Install it there, or add “%1” to the project&apos;s setup.</source>
        <translation>请在服务器上安装，或把“%1”加入项目的准备命令。</translation>
    </message>
    <message>
        <source>With retries, the job is requeued and does that by itself.</source>
        <translation>设置重试后，作业会重新排队并自动续训。</translation>
    </message>
    <message>
        <source>The project&apos;s retries are used up.</source>
        <translation>项目的重试次数已用完。</translation>
    </message>
    <message>
        <source>The run reached its time limit, and was killed before it had ended.</source>
        <translation>任务达到时间上限，尚未结束就被强制终止。</translation>
    </message>
    <message>
        <source>The run reached its time limit, and was asked to save.</source>
        <translation>任务达到时间上限，已通知它保存。</translation>
    </message>
    <message>
        <source>A checkpoint that it was writing may be incomplete.</source>
        <translation>当时正在写入的检查点可能不完整。</translation>
    </message>
    <message>
        <source>The project sets no time, so the cluster&apos;s own limit held.</source>
        <translation>项目没有设置时间上限，因此采用了集群的上限。</translation>
    </message>
    <message>
        <source>The job used more than the %1 of memory that it asked for.</source>
        <translation>作业使用的内存超过了申请的 %1。</translation>
    </message>
    <message>
        <source>The job used more memory than the cluster gives by default.</source>
        <translation>作业使用的内存超过了集群的默认配额。</translation>
    </message>
    <message>
        <source>Raise the project&apos;s memory limit, which is what Slurm is asked for, or use fewer data-loader workers.</source>
        <translation>请调高项目的内存上限（即向 Slurm 申请的内存），或减少 DataLoader worker。</translation>
    </message>
    <message>
        <source>Slurm ended the job to make room for one with a higher priority.</source>
        <translation>Slurm 终止了该作业，为优先级更高的作业让出资源。</translation>
    </message>
    <message>
        <source>A node of the job failed.</source>
        <translation>作业的一个节点发生故障。</translation>
    </message>
    <message>
        <source>It ran on %1.</source>
        <translation>它运行在 %1 上。</translation>
    </message>
    <message>
        <source>The job was cancelled with scancel, outside Traindock.</source>
        <translation>作业在 Traindock 之外被 scancel 取消。</translation>
    </message>
    <message>
        <source>Slurm could never have started the job, so it was cancelled.</source>
        <translation>Slurm 永远无法启动该作业，因此已将它取消。</translation>
    </message>
    <message>
        <source>Change the job&apos;s options or the project&apos;s limits, and run it again.</source>
        <translation>请修改作业选项或项目的资源上限，然后重新运行。</translation>
    </message>
    <message>
        <source>Apptainer cannot mount the image here.</source>
        <translation>Apptainer 无法在此挂载镜像。</translation>
    </message>
    <message>
        <source>Ask the administrator for squashfuse, /dev/fuse and user namespaces. Until then, edit the server and let it run in its own environment.</source>
        <translation>请让管理员提供 squashfuse、/dev/fuse 和用户命名空间。在此之前，可编辑该服务器，改用其自带环境运行。</translation>
    </message>
    <message>
        <source>The kernel counts an out-of-memory kill.</source>
        <translation>内核记录了一次因内存不足而杀掉进程的事件。</translation>
    </message>
    <message>
        <source>It may have been a “kill”, a restart of the server, or its out-of-memory killer.</source>
        <translation>原因可能是“kill”命令、服务器重启，或服务器内存不足。</translation>
    </message>
    <message>
        <source>The server&apos;s environment lacks %1.</source>
        <translation>服务器的环境缺少 %1。</translation>
    </message>
    <message>
        <source>Install it with the project&apos;s setup, such as “pip install -r requirements.txt”, or edit the server and choose another environment.</source>
        <translation>请通过项目的准备命令安装，例如“pip install -r requirements.txt”；或编辑该服务器，选择其他环境。</translation>
    </message>
    <message>
        <source>Podman</source>
        <translation>Podman</translation>
    </message>
    <message>
        <source>Apptainer</source>
        <translation>Apptainer</translation>
    </message>
    <message>
        <source>Own environment</source>
        <translation>自带环境</translation>
    </message>
    <message>
        <source>Slurm</source>
        <translation>Slurm</translation>
    </message>
    <message>
        <source>After a logout</source>
        <translation>退出登录后</translation>
    </message>
    <message>
        <source>%1 has %2 free, and the data disk has %3.</source>
        <translation>%1 剩余 %2，而数据盘剩余 %3。</translation>
    </message>
    <message>
        <source>Edit the server, and make %1 its folder for runs.</source>
        <translation>请编辑该服务器，把任务目录设为 %1。</translation>
    </message>
    <message>
        <source>Clear your old images on the Images page. For more room, set “graphroot” in ~/.config/containers/storage.conf to a bigger disk.</source>
        <translation>请在“镜像”页面清理旧镜像。如需更多空间，可在 ~/.config/containers/storage.conf 中把“graphroot”指向更大的磁盘。</translation>
    </message>
    <message>
        <source>The server has Slurm. To use that, edit it and choose Apptainer or its own environment.</source>
        <translation>该服务器装有 Slurm。如需使用，请编辑服务器，选择 Apptainer 或自带环境。</translation>
    </message>
    <message>
        <source>Set driver = &quot;overlay&quot; under [storage] in ~/.config/containers/storage.conf, after “podman system reset”, which removes all your images and containers.</source>
        <translation>先执行“podman system reset”（会删除你的全部镜像和容器），再在 ~/.config/containers/storage.conf 的 [storage] 下设置 driver = &quot;overlay&quot;。</translation>
    </message>
    <message>
        <source>Podman needs nothing but the CDI devices for this. Show its message to the server&apos;s administrator.</source>
        <translation>Podman 只需要 CDI 设备即可使用 GPU。请把它的报错交给服务器管理员。</translation>
    </message>
    <message>
        <source>A login shell there has no Python.</source>
        <translation>服务器的登录 shell 中没有 Python。</translation>
    </message>
    <message>
        <source>Edit the server, and name a conda environment, a virtual one or modules.</source>
        <translation>请编辑该服务器，指定 conda 环境、虚拟环境或 module。</translation>
    </message>
    <message>
        <source>%1. conda also has: %2</source>
        <translation>%1。conda 中还有：%2</translation>
    </message>
    <message>
        <source>The cluster %1, with %2</source>
        <translation>集群 %1，%2</translation>
    </message>
    <message>
        <source>Runs go on</source>
        <translation>任务继续运行</translation>
    </message>
    <message>
        <source>%1 cannot build images itself.</source>
        <translation>%1 无法自行构建镜像。</translation>
    </message>
    <message>
        <source>%1 uses its own environment, so no image is built.</source>
        <translation>%1 使用自带环境，因此不构建镜像。</translation>
    </message>
    <message>
        <source>The code of %1 is in its image, which %2 cannot run.</source>
        <translation>%1 的代码在其镜像中，而 %2 无法运行该镜像。</translation>
    </message>
    <message>
        <source>Choose another server, or run the project&apos;s present code.</source>
        <translation>请选择其他服务器，或运行项目当前的代码。</translation>
    </message>
    <message>
        <source>Submitted %1 to Slurm on %2.</source>
        <translation>已将 %1 提交到 %2 上的 Slurm。</translation>
    </message>
    <message>
        <source>%1 ends your runs when your last connection to it closes.</source>
        <translation>你与 %1 的最后一个连接断开后，它会终止你的任务。</translation>
    </message>
    <message>
        <source>Run “%1” there once. If that is refused, ask its administrator to.</source>
        <translation>请在服务器上执行一次“%1”。如被拒绝，请让管理员执行。</translation>
    </message>
    <message>
        <source>Ask its administrator to add you to KillExcludeUsers in logind.conf, or keep Traindock open while a run is going.</source>
        <translation>请让管理员把你加入 logind.conf 的 KillExcludeUsers，或在任务运行期间保持 Traindock 打开。</translation>
    </message>
    <message>
        <source>This takes Docker or Podman, and %1 runs without them.</source>
        <translation>此操作需要 Docker 或 Podman，而 %1 不使用它们。</translation>
    </message>
    <message>
        <source>Choose another server.</source>
        <translation>请选择其他服务器。</translation>
    </message>
    <message>
        <source>A run on several servers or nodes needs one of PyTorch&apos;s launchers.</source>
        <translation>跨多台服务器或多个节点的任务需要使用 PyTorch 的启动器。</translation>
    </message>
    <message>
        <source>Choose the launcher torchrun, or a single one.</source>
        <translation>请选择 torchrun 启动器，或只用一台。</translation>
    </message>
    <message>
        <source>Without a container, nothing can be put at %1.</source>
        <translation>不使用容器时，无法把内容放到 %1。</translation>
    </message>
    <message>
        <source>Give it a place inside the project, such as “data”, and use that relative path in the code.</source>
        <translation>请把它放在项目内部，例如“data”，并在代码中使用该相对路径。</translation>
    </message>
    <message>
        <source>Apptainer cannot mount %1, which has a comma or a colon.</source>
        <translation>%1 含有逗号或冒号，Apptainer 无法挂载。</translation>
    </message>
    <message>
        <source>Rename that folder, or use a link to it.</source>
        <translation>请重命名该目录，或使用指向它的链接。</translation>
    </message>
    <message>
        <source>MindSpore&apos;s dataset cache needs a container.</source>
        <translation>MindSpore 的数据集缓存需要容器。</translation>
    </message>
    <message>
        <source>Switch the project&apos;s dataset cache off, or choose another server.</source>
        <translation>请关闭项目的数据集缓存，或选择其他服务器。</translation>
    </message>
    <message>
        <source>The code runs with the server&apos;s own Python and all your rights there, and the image is not used.</source>
        <translation>代码将使用服务器自带的 Python，以你在服务器上的全部权限运行，不使用镜像。</translation>
    </message>
    <message>
        <source>Datasets are links, so nothing keeps the code from changing them.</source>
        <translation>数据集以链接方式提供，因此代码可以修改它们。</translation>
    </message>
    <message>
        <source>Slurm chooses the GPUs, so only their number counts.</source>
        <translation>GPU 由 Slurm 分配，因此只有数量起作用。</translation>
    </message>
    <message>
        <source>These settings cannot apply here: %1.</source>
        <translation>以下设置在此不起作用：%1。</translation>
    </message>
    <message>
        <source>A sweep&apos;s trials run on one node each.</source>
        <translation>扫参的每个试验只在一个节点上运行。</translation>
    </message>
    <message>
        <source>Set the job&apos;s number of nodes to 1, or start single runs.</source>
        <translation>请把作业的节点数设为 1，或逐个启动任务。</translation>
    </message>
    <message>
        <source>%1 has neither Docker nor Podman, so it cannot train with other servers.</source>
        <translation>%1 既没有 Docker 也没有 Podman，无法与其他服务器一起训练。</translation>
    </message>
    <message>
        <source>Choose a single server. On a cluster, set the job&apos;s number of nodes.</source>
        <translation>请只选择一台服务器。在集群上可设置作业的节点数。</translation>
    </message>
    <message>
        <source>The project leaves its command to the image, which %1 does not use.</source>
        <translation>项目的命令由镜像决定，而 %1 不使用镜像。</translation>
    </message>
    <message>
        <source>The command sets CUDA_VISIBLE_DEVICES. Without a container, its numbers mean the cards of all %1, whoever holds them.</source>
        <translation>命令设置了 CUDA_VISIBLE_DEVICES。不使用容器时，其中的编号指 %1 上的所有显卡，不论被谁占用。</translation>
    </message>
    <message>
        <source>Take it out, and the run sees just the cards that it is given.</source>
        <translation>去掉它，任务就只会看到分配给它的显卡。</translation>
    </message>
    <message>
        <source>Edit the server, and choose a folder for runs in your home or on the cluster&apos;s scratch disk.</source>
        <translation>请编辑该服务器，把任务目录设在主目录或集群的 scratch 盘上。</translation>
    </message>
    <message>
        <source>The nodes of %1 cannot see the folder for runs, %2.</source>
        <translation>%1 的计算节点看不到任务目录 %2。</translation>
    </message>
    <message>
        <source>It is not sure that the nodes of %1 see %2, since none was free to try.</source>
        <translation>没有空闲节点可供测试，因此无法确定 %1 的节点能否看到 %2。</translation>
    </message>
    <message>
        <source>If the job fails at once, that is the likely cause.</source>
        <translation>如果作业立即失败，很可能就是这个原因。</translation>
    </message>
    <message>
        <source>%1, and may start at %2</source>
        <translation>%1，预计 %2 开始</translation>
    </message>
    <message>
        <source>d MMM HH:mm</source>
        <translation>M月d日 HH:mm</translation>
    </message>
    <message>
        <source>The workers that run the sweep&apos;s trials have ended.</source>
        <translation>运行该扫参各试验的 worker 已结束。</translation>
    </message>
    <message>
        <source>The workers that run the sweep&apos;s trials were removed.</source>
        <translation>运行该扫参各试验的 worker 已被删除。</translation>
    </message>
    <message>
        <source>%1 is not running.</source>
        <translation>%1 未在运行。</translation>
    </message>
    <message>
        <source>Try again once it has started.</source>
        <translation>请等它启动后再试。</translation>
    </message>
    <message>
        <source>Podman is not installed on %1.</source>
        <translation>%1 上没有安装 Podman。</translation>
    </message>
    <message>
        <source>Podman does not work on %1.</source>
        <translation>%1 上的 Podman 无法工作。</translation>
    </message>
    <message>
        <source>Edit the server, and choose another way for its runs.</source>
        <translation>请编辑该服务器，选择其他运行方式。</translation>
    </message>
    <message>
        <source>Its own words are in the details. Without root it needs a range in /etc/subuid and /etc/subgid, and a folder that is not on NFS.</source>
        <translation>原始报错见详情。非 root 使用时，需要 /etc/subuid 和 /etc/subgid 中有 ID 范围，且存储目录不在 NFS 上。</translation>
    </message>
    <message>
        <source>Ask its administrator to install Docker 18.09 or newer. Or edit the server, and let it run in its own environment (--runtime host).</source>
        <translation>请让管理员安装 Docker 18.09 或更新版本。也可编辑该服务器，改用其自带环境运行（--runtime host）。</translation>
    </message>
    <message>
        <source>Podman on %1 has no list of CDI devices, so it cannot hand out GPUs.</source>
        <translation>%1 上的 Podman 没有 CDI 设备列表，无法分配 GPU。</translation>
    </message>
    <message>
        <source>Have the NVIDIA Container Toolkit installed there, and this run as root: nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml</source>
        <translation>请在服务器上安装 NVIDIA Container Toolkit，并以 root 执行：nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml</translation>
    </message>
    <message>
        <source>Cannot write the image to %1 on %2.</source>
        <translation>无法把镜像写入 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Check your quota there. The server&apos;s Storage tab clears old images, and its settings name the folder for runs.</source>
        <translation>请检查你的磁盘配额。服务器的“存储”标签页可清理旧镜像，任务目录可在其设置中修改。</translation>
    </message>
    <message>
        <source>Apptainer does not work on %1.</source>
        <translation>%1 上的 Apptainer 无法工作。</translation>
    </message>
    <message>
        <source>Its own words are in the details.</source>
        <translation>原始报错见详情。</translation>
    </message>
    <message>
        <source>%1 has neither Apptainer nor Singularity, so it cannot run an image.</source>
        <translation>%1 既没有 Apptainer 也没有 Singularity，无法运行镜像。</translation>
    </message>
    <message>
        <source>Edit the server. Either name the module that gives one of them, or let it run in its own environment (--runtime host).</source>
        <translation>请编辑该服务器：指定提供其中之一的 module，或改用其自带环境运行（--runtime host）。</translation>
    </message>
    <message>
        <source>The environment on %1 cannot be entered: %2</source>
        <translation>无法进入 %1 上的环境：%2</translation>
    </message>
    <message>
        <source>Edit the server, and correct its environment or its modules.</source>
        <translation>请编辑该服务器，更正其环境或 module。</translation>
    </message>
    <message>
        <source>conda has these: %1.</source>
        <translation>conda 中有：%1。</translation>
    </message>
    <message>
        <source>%1 cannot read %2 in the image.</source>
        <translation>%1 无法读取镜像中的 %2。</translation>
    </message>
    <message>
        <source>Check your quota there, and that the image has tar.</source>
        <translation>请检查你的磁盘配额，并确认镜像中有 tar。</translation>
    </message>
    <message>
        <source>The watch over the runs on %1 has ended.</source>
        <translation>对 %1 上任务的监视已中断。</translation>
    </message>
    <message>
        <source>It is started again by itself.</source>
        <translation>它会自动重新开始。</translation>
    </message>
    <message>
        <source>Cannot write to %1 on %2.</source>
        <translation>无法写入 %2 上的 %1。</translation>
    </message>
    <message>
        <source>%1 cannot be started again, because its secrets are not kept on %2.</source>
        <translation>%1 的密钥没有保存在 %2 上，因此无法再次启动。</translation>
    </message>
    <message>
        <source>Run it anew from its project.</source>
        <translation>请从其项目重新运行。</translation>
    </message>
    <message>
        <source>%1 cannot start the run.</source>
        <translation>%1 无法启动该任务。</translation>
    </message>
    <message>
        <source>%1 is still running on %2.</source>
        <translation>%1 仍在 %2 上运行。</translation>
    </message>
    <message>
        <source>%1 cannot be ended on %2.</source>
        <translation>无法结束 %2 上的 %1。</translation>
    </message>
    <message>
        <source>Try again in a moment.</source>
        <translation>请稍后再试。</translation>
    </message>
    <message>
        <source>%1 cannot list its runs.</source>
        <translation>%1 无法列出其任务。</translation>
    </message>
    <message>
        <source>“%1” has failed on %2, which may still be billed.</source>
        <translation>“%1”在 %2 上执行失败，该机器可能仍在计费。</translation>
    </message>
    <message>
        <source>Shut it down on its provider&apos;s page, and correct the command.</source>
        <translation>请到服务商的页面关机，并更正该命令。</translation>
    </message>
    <message>
        <source>The image needs %1 on %2, but %3 has only %4 free.</source>
        <translation>镜像在 %2 上需要 %1，但 %3 只剩 %4。</translation>
    </message>
    <message>
        <source>Sending the image to %1…</source>
        <translation>正在把镜像发送到 %1…</translation>
    </message>
    <message>
        <source>Converting %1 for Apptainer…</source>
        <translation>正在为 Apptainer 转换 %1…</translation>
    </message>
    <message>
        <source>This computer needs mksquashfs 4.5 or newer to make an image for Apptainer.</source>
        <translation>本机需要 mksquashfs 4.5 或更新版本，才能为 Apptainer 制作镜像。</translation>
    </message>
    <message>
        <source>Install it (on Debian or Ubuntu: sudo apt install squashfs-tools).</source>
        <translation>请安装它（Debian 或 Ubuntu：sudo apt install squashfs-tools）。</translation>
    </message>
    <message>
        <source>The image could not be converted for Apptainer.</source>
        <translation>无法为 Apptainer 转换镜像。</translation>
    </message>
    <message>
        <source>Check the free space in %1.</source>
        <translation>请检查 %1 的剩余空间。</translation>
    </message>
    <message>
        <source>A layer does not have the digest that its image names.</source>
        <translation>某一层的摘要与镜像中记录的不符。</translation>
    </message>
    <message>
        <source>%1 of %2 GPUs free</source>
        <translation>%2 块 GPU 中有 %1 块空闲</translation>
    </message>
    <message>
        <source>“%1” is no option of sbatch.</source>
        <translation>“%1”不是 sbatch 的选项。</translation>
    </message>
    <message>
        <source>Write each like --constraint=a100, on one line.</source>
        <translation>每个选项请写成 --constraint=a100 的形式，并写在同一行。</translation>
    </message>
    <message>
        <source>Traindock sets sbatch&apos;s option %1 itself.</source>
        <translation>sbatch 的选项 %1 由 Traindock 自行设置。</translation>
    </message>
    <message>
        <source>Take it out. The number of nodes has a field of its own, and a sweep becomes an array.</source>
        <translation>请去掉它。节点数有单独的字段，扫参会成为作业数组。</translation>
    </message>
    <message>
        <source>“%1” is no name that Slurm could have.</source>
        <translation>“%1”不可能是 Slurm 中的名称。</translation>
    </message>
    <message>
        <source>Write it as the cluster&apos;s page lists it, without spaces or quotes.</source>
        <translation>请按集群页面列出的写法填写，不要带空格或引号。</translation>
    </message>
    <message>
        <source>The number of nodes has to be from 1 to %1.</source>
        <translation>节点数必须在 1 到 %1 之间。</translation>
    </message>
    <message>
        <source>Correct it, or leave it out for one node.</source>
        <translation>请更正；留空表示一个节点。</translation>
    </message>
    <message>
        <source>The cluster&apos;s own guide names those that you may use.</source>
        <translation>可用的名称见集群的使用指南。</translation>
    </message>
    <message>
        <source>Choose one of these: %1.</source>
        <translation>请从中选择：%1。</translation>
    </message>
    <message>
        <source>Slurm lists no GPUs at all. Run without them.</source>
        <translation>Slurm 没有列出任何 GPU。请不使用 GPU 运行。</translation>
    </message>
    <message>
        <source>These partitions have GPUs: %1.</source>
        <translation>这些分区有 GPU：%1。</translation>
    </message>
    <message>
        <source>The partition %1 has no GPUs.</source>
        <translation>分区 %1 没有 GPU。</translation>
    </message>
    <message>
        <source>The partition %1 has no GPUs of the type “%2”.</source>
        <translation>分区 %1 没有“%2”类型的 GPU。</translation>
    </message>
    <message>
        <source>No node of %1 has %2 GPUs. The most that one has is %3.</source>
        <translation>%1 中没有节点有 %2 块 GPU，单个节点最多 %3 块。</translation>
    </message>
    <message>
        <source>The count is for each node. Ask for fewer, on several nodes.</source>
        <translation>该数量针对每个节点。请减少数量，并使用多个节点。</translation>
    </message>
    <message>
        <source>The partition %1 has only %2 nodes.</source>
        <translation>分区 %1 只有 %2 个节点。</translation>
    </message>
    <message>
        <source>Ask for fewer, or choose another partition.</source>
        <translation>请减少数量，或选择其他分区。</translation>
    </message>
    <message>
        <source>The nodes of %1 have at most %2 cores and %3 of memory.</source>
        <translation>%1 的节点最多有 %2 个核心和 %3 内存。</translation>
    </message>
    <message>
        <source>Lower the project&apos;s CPU cores or its memory limit, or choose another partition.</source>
        <translation>请调低项目的 CPU 核心数或内存上限，或选择其他分区。</translation>
    </message>
    <message>
        <source>The partition %1 allows a job %2, and this one asks for %3.</source>
        <translation>分区 %1 允许作业运行 %2，而该作业申请了 %3。</translation>
    </message>
    <message>
        <source>Lower the project&apos;s time limit; with retries, the job goes on from its checkpoint. Or choose another partition: %1.</source>
        <translation>请调低项目的时间上限；设置重试后，作业会从检查点继续。或选择其他分区：%1。</translation>
    </message>
    <message>
        <source>Ask for less, or wait for your other jobs to end.</source>
        <translation>请减少申请量，或等你的其他作业结束。</translation>
    </message>
    <message>
        <source>Ask for less, or choose another account or QOS: %1.</source>
        <translation>请减少申请量，或选择其他账户或 QOS：%1。</translation>
    </message>
    <message>
        <source>%1 needs a partition to be chosen.</source>
        <translation>%1 要求指定分区。</translation>
    </message>
    <message>
        <source>%1 has no partition “%2”.</source>
        <translation>%1 没有分区“%2”。</translation>
    </message>
    <message>
        <source>%1 needs an account that may use this partition.</source>
        <translation>%1 要求指定一个可使用该分区的账户。</translation>
    </message>
    <message>
        <source>You may not use the account “%1” on %2, or not in this partition.</source>
        <translation>你无权在 %2 上（或在该分区中）使用账户“%1”。</translation>
    </message>
    <message>
        <source>You may not use the QOS “%1” on %2.</source>
        <translation>你无权在 %2 上使用 QOS“%1”。</translation>
    </message>
    <message>
        <source>Slurm&apos;s controller on %1 does not answer.</source>
        <translation>%1 上的 Slurm 控制器没有响应。</translation>
    </message>
    <message>
        <source>Try again later. Jobs that are running go on.</source>
        <translation>请稍后再试。正在运行的作业不受影响。</translation>
    </message>
    <message>
        <source>Slurm on %1 refuses the job: %2</source>
        <translation>%1 上的 Slurm 拒绝了该作业：%2</translation>
    </message>
    <message>
        <source>Change the job&apos;s options or the project&apos;s limits. Slurm&apos;s own words are in the details.</source>
        <translation>请修改作业选项或项目的资源上限。Slurm 的原始报错见详情。</translation>
    </message>
    <message>
        <source>waits for Slurm to look at it</source>
        <translation>等待 Slurm 调度</translation>
    </message>
    <message>
        <source>waits for free GPUs or nodes</source>
        <translation>等待空闲的 GPU 或节点</translation>
    </message>
    <message>
        <source>waits behind jobs with a higher priority</source>
        <translation>排在优先级更高的作业之后</translation>
    </message>
    <message>
        <source>waits for the time from which it may start</source>
        <translation>等待允许开始的时间</translation>
    </message>
    <message>
        <source>waits for another job to end</source>
        <translation>等待另一个作业结束</translation>
    </message>
    <message>
        <source>waits for other trials of its sweep to end</source>
        <translation>等待同一扫参的其他试验结束</translation>
    </message>
    <message>
        <source>is held until you release it with scontrol</source>
        <translation>已挂起，直到你用 scontrol 释放</translation>
    </message>
    <message>
        <source>is held by an administrator</source>
        <translation>已被管理员挂起</translation>
    </message>
    <message>
        <source>waits for a maintenance or a reservation to pass</source>
        <translation>等待维护或预留结束</translation>
    </message>
    <message>
        <source>waits for nodes that are down or taken</source>
        <translation>等待已宕机或被占用的节点</translation>
    </message>
    <message>
        <source>waits for its partition to open</source>
        <translation>等待分区开放</translation>
    </message>
    <message>
        <source>waits because the account has used up its computing time</source>
        <translation>账户的机时已用完，正在等待</translation>
    </message>
    <message>
        <source>waits because your group is using all that it may</source>
        <translation>你所在的组已用满限额，正在等待</translation>
    </message>
    <message>
        <source>waits because your other jobs use all that you may</source>
        <translation>你的其他作业已用满限额，正在等待</translation>
    </message>
    <message>
        <source>waits, and Slurm says “%1”</source>
        <translation>正在等待，Slurm 给出的原因是“%1”</translation>
    </message>
    <message>
        <source>The job asks for more time than its partition allows</source>
        <translation>作业申请的时间超过了分区的上限</translation>
    </message>
    <message>
        <source>The job asks for a number of nodes that its partition does not allow</source>
        <translation>作业申请的节点数不符合分区的限制</translation>
    </message>
    <message>
        <source>No node of its partition fits the job</source>
        <translation>分区中没有节点能满足该作业</translation>
    </message>
    <message>
        <source>The job depends on another that has ended the wrong way</source>
        <translation>作业所依赖的另一个作业未按要求结束</translation>
    </message>
    <message>
        <source>The job&apos;s account or QOS may not be used there</source>
        <translation>作业的账户或 QOS 不能在此使用</translation>
    </message>
    <message>
        <source>The node could not start the job</source>
        <translation>节点无法启动该作业</translation>
    </message>
    <message>
        <source>You have as many jobs in the queue as you may</source>
        <translation>你在队列中的作业数已达上限</translation>
    </message>
    <message>
        <source>The job asks for more time than its account or QOS allows</source>
        <translation>作业申请的时间超过了账户或 QOS 的上限</translation>
    </message>
    <message>
        <source>The account has used up its computing time</source>
        <translation>账户的机时已用完</translation>
    </message>
    <message>
        <source>The job asks for less than its QOS demands</source>
        <translation>作业申请的资源低于 QOS 的下限</translation>
    </message>
    <message>
        <source>The job asks for more than its account or QOS allows</source>
        <translation>作业申请的资源超过了账户或 QOS 的上限</translation>
    </message>
    <message>
        <source>%1 (%2).</source>
        <translation>%1（%2）。</translation>
    </message>
    <message>
        <source>Your images</source>
        <translation>你的镜像</translation>
    </message>
    <message>
        <source>Jobs on %1</source>
        <translation>%1 上的作业</translation>
    </message>
    <message>
        <source>These hold for every project that has none of its own there.</source>
        <translation>对在该集群上没有单独设置的所有项目生效。</translation>
    </message>
    <message>
        <source>These are kept on this computer for this project, and not in traindock.yaml.</source>
        <translation>这些选项只针对本项目，保存在本机，不写入 traindock.yaml。</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 个节点</translation>
    </message>
    <message>
        <source>Slurm: %1</source>
        <translation>Slurm：%1</translation>
    </message>
    <message>
        <source>PARTITION</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>NODES</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>FREE</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>TYPES</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>TIME LIMIT</source>
        <translation>时间上限</translation>
    </message>
    <message>
        <source>On a cluster: submit to this partition.</source>
        <translation>在集群上：提交到此分区。</translation>
    </message>
    <message>
        <source>On a cluster: charge this account.</source>
        <translation>在集群上：计入此账户。</translation>
    </message>
    <message>
        <source>On a cluster: ask for this QOS.</source>
        <translation>在集群上：申请此 QOS。</translation>
    </message>
    <message>
        <source>On a cluster: ask for GPUs of this type.</source>
        <translation>在集群上：申请此类型的 GPU。</translation>
    </message>
    <message>
        <source>On a cluster: train on this many nodes.</source>
        <translation>在集群上：使用这么多节点训练。</translation>
    </message>
    <message>
        <source>On a cluster: more options for sbatch.</source>
        <translation>在集群上：传给 sbatch 的其他选项。</translation>
    </message>
    <message>
        <source>--runtime takes one of these: %1.</source>
        <translation>--runtime 的取值为：%1。</translation>
    </message>
    <message>
        <source>Use docker, podman, apptainer or host on the server.</source>
        <translation>在服务器上使用 docker、podman、apptainer 或 host。</translation>
    </message>
    <message>
        <source>With host: this conda environment, or the folder of one.</source>
        <translation>配合 host：使用此 conda 环境，或某个环境的目录。</translation>
    </message>
    <message>
        <source>Load this module on the server; may be repeated.</source>
        <translation>在服务器上加载此 module；可重复。</translation>
    </message>
    <message>
        <source>Enter it from the window once it has started.</source>
        <translation>请等它启动后从窗口进入。</translation>
    </message>
    <message>
        <source>Check and build, and only print the command or the script.</source>
        <translation>只检查和构建，并打印命令或脚本。</translation>
    </message>
    <message>
        <source>a run</source>
        <translation>一个任务</translation>
    </message>
    <message>
        <source>partition %1</source>
        <translation>分区 %1</translation>
    </message>
    <message>
        <source>account %1</source>
        <translation>账户 %1</translation>
    </message>
    <message>
        <source>QOS %1</source>
        <translation>QOS %1</translation>
    </message>
    <message>
        <source>GPU type %1</source>
        <translation>GPU 类型 %1</translation>
    </message>
    <message>
        <source>Remove the input() or the breakpoint, or give the answer as an option. “yes | python …” answers every question with y, and “Debug this” has a keyboard.</source>
        <translation>去掉 input() 或断点，或用选项给出回答。“yes | python …”会对每个问题回答 y，而“调试此任务”可以使用键盘。</translation>
    </message>
    <message>
        <source>It only keeps the container open. Set the command to what you would type there, or use Live.</source>
        <translation>它只是让容器保持运行。请把命令设为你会在其中输入的内容，或使用 Live。</translation>
    </message>
    <message>
        <source>%1 was started before these settings were changed: %2.</source>
        <translation>%1 启动之后，这些设置已更改：%2。</translation>
    </message>
    <message>
        <source>To have them, end it and start Live again.</source>
        <translation>要使用它们，请结束它并重新启动 Live。</translation>
    </message>
    <message>
        <source>The project&apos;s code is in its image, so your edits do not reach Live.</source>
        <translation>项目的代码在镜像中，因此你的修改不会到达 Live。</translation>
    </message>
    <message>
        <source>Add “code: .” to traindock.yaml, and start Live again.</source>
        <translation>请在 traindock.yaml 中添加“code: .”，然后重新启动 Live。</translation>
    </message>
    <message>
        <source>Live keeps its version. Check the permissions and the free space here, and save it there again.</source>
        <translation>Live 保留着它的版本。请检查本机的权限和可用空间，然后在那边再保存一次。</translation>
    </message>
    <message>
        <source>Live does not have your version of %1. A file is sent when you next save it.</source>
        <translation>Live 中没有你的 %1 版本。文件会在你下次保存时发送。</translation>
    </message>
    <message>
        <source>%1 was changed both here and in Live.</source>
        <translation>%1 在本机和 Live 中都被修改了。</translation>
    </message>
    <message>
        <source>Both versions are kept, and the other one is %1. Merge them, and then delete that.</source>
        <translation>两个版本都已保留，另一个是 %1。请合并后删除它。</translation>
    </message>
    <message>
        <source>Live cannot write %1: %2.</source>
        <translation>Live 无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>It does not have your version. Check the free space and the permissions there. The file is sent again before the next command.</source>
        <translation>它没有你的版本。请检查那边的可用空间和权限。该文件会在下一条命令之前重新发送。</translation>
    </message>
    <message>
        <source>%1 is larger than %2, so it does not come back by itself.</source>
        <translation>%1 大于 %2，因此不会自动传回。</translation>
    </message>
    <message>
        <source>Something other than Live has answered.</source>
        <translation>应答的不是 Live。</translation>
    </message>
    <message>
        <source>Check that the server&apos;s login scripts print nothing when they start a program.</source>
        <translation>请确认服务器的登录脚本在启动程序时不输出任何内容。</translation>
    </message>
    <message>
        <source>%1 does not answer.</source>
        <translation>%1 没有应答。</translation>
    </message>
    <message>
        <source>Try again, or end it and start another.</source>
        <translation>请重试，或结束它并另行启动。</translation>
    </message>
    <message>
        <source>%1 was started by another release of Traindock.</source>
        <translation>%1 由另一个版本的 Traindock 启动。</translation>
    </message>
    <message>
        <source>Open it with that release, or end it and start another.</source>
        <translation>请用那个版本打开，或结束它并另行启动。</translation>
    </message>
    <message>
        <source>JupyterLab has ended at its start.</source>
        <translation>JupyterLab 刚启动就退出了。</translation>
    </message>
    <message>
        <source>%1 could not be installed on %2.</source>
        <translation>无法在 %2 上安装 %1。</translation>
    </message>
    <message>
        <source>That takes pip, and the internet or a mirror from the preferences. You can also add it to the project&apos;s dependencies.</source>
        <translation>这需要 pip，以及互联网或偏好设置中的镜像源。你也可以把它加入项目的依赖。</translation>
    </message>
    <message>
        <source>Building a layer with %1…</source>
        <translation>正在构建含 %1 的层…</translation>
    </message>
    <message>
        <source>Installing %1 on %2…</source>
        <translation>正在 %2 上安装 %1…</translation>
    </message>
    <message>
        <source>Putting %1 into Live…</source>
        <translation>正在把 %1 放入 Live…</translation>
    </message>
    <message>
        <source>%1 cannot be read from %2.</source>
        <translation>无法从 %2 读取 %1。</translation>
    </message>
    <message>
        <source>It is not among the project&apos;s code, and a library&apos;s files can be read only while the run has its container.</source>
        <translation>它不在项目的代码中，而库文件只有在任务的容器还在时才能读取。</translation>
    </message>
    <message>
        <source>process %1 on %2</source>
        <translation>%2 上的进程 %1</translation>
    </message>
    <message>
        <source>rank %1, %2</source>
        <translation>rank %1，%2</translation>
    </message>
    <message>
        <source>It cannot be asked, since it was started without the run&apos;s PYTHONPATH. Add to that variable instead of replacing it, as in PYTHONPATH=src:$PYTHONPATH, and leave out Python&apos;s options -E, -I and -S.</source>
        <translation>它启动时没有使用任务的 PYTHONPATH，因此无法查询。请追加而不是替换该变量，例如 PYTHONPATH=src:$PYTHONPATH，并去掉 Python 的 -E、-I 和 -S 选项。</translation>
    </message>
    <message>
        <source>It did not answer within a second. It may be waiting for a disk or the GPU&apos;s driver.</source>
        <translation>它在一秒内没有应答，可能正在等待磁盘或 GPU 驱动。</translation>
    </message>
    <message>
        <source>Cannot look into %1.</source>
        <translation>无法查看 %1 的内部。</translation>
    </message>
    <message>
        <source>The run has no Python process now.</source>
        <translation>该任务目前没有 Python 进程。</translation>
    </message>
    <message>
        <source>The editor “%1” cannot be started.</source>
        <translation>无法启动编辑器“%1”。</translation>
    </message>
    <message>
        <source>Correct its command in the preferences.</source>
        <translation>请在偏好设置中更正其命令。</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Go to line %1 of %2.</source>
        <translation>请转到 %2 的第 %1 行。</translation>
    </message>
    <message>
        <source>To be taken there, name your editor in the preferences.</source>
        <translation>要直接跳转，请在偏好设置中指定你的编辑器。</translation>
    </message>
    <message>
        <source>Opened a read-only copy of %1 as the run had it.</source>
        <translation>已打开任务当时的 %1 的只读副本。</translation>
    </message>
    <message>
        <source>The project&apos;s folder has another version of that file, or none.</source>
        <translation>项目目录中该文件的版本不同，或没有该文件。</translation>
    </message>
    <message>
        <source>One that is found, or such as: code --goto {file}:{line}</source>
        <translation>自动查找，或例如：code --goto {file}:{line}</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>idle minutes</source>
        <translation>分钟空闲</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>编辑器</translation>
    </message>
    <message>
        <source>End Live after</source>
        <translation>Live 结束时限</translation>
    </message>
    <message>
        <source>Show where each Python process of a run is, without stopping it.</source>
        <translation>显示任务的每个 Python 进程运行到何处，而不停止它。</translation>
    </message>
    <message>
        <source>%1 has ended before the command did.</source>
        <translation>%1 在命令完成之前就结束了。</translation>
    </message>
    <message>
        <source>The end of its log is in the details.</source>
        <translation>其日志的结尾见详情。</translation>
    </message>
    <message>
        <source>%1 has left results on the server. Get them with: traindock-cli fetch %2 DEST</source>
        <translation>%1 在服务器上留下了结果。获取方式：traindock-cli fetch %2 DEST</translation>
    </message>
    <message>
        <source>%1 stays open until it is idle, or until: traindock-cli stop %2</source>
        <translation>%1 会保持打开，直到空闲，或直到执行：traindock-cli stop %2</translation>
    </message>
    <message>
        <source>--%1 is for runs, and not for Live.</source>
        <translation>--%1 用于任务，不适用于 Live。</translation>
    </message>
    <message>
        <source>--idle takes a time such as 45m or 2h, or “never”.</source>
        <translation>--idle 接受 45m 或 2h 这样的时间，或“never”。</translation>
    </message>
    <message>
        <source>Give it this name.</source>
        <translation>使用这个名称。</translation>
    </message>
    <message>
        <source>Leave Live open afterwards, for the next command.</source>
        <translation>之后让 Live 保持打开，供下一条命令使用。</translation>
    </message>
    <message>
        <source>End it after this long without work, or never.</source>
        <translation>空闲这么久后结束它，或为 never。</translation>
    </message>
    <message>
        <source>Take this run&apos;s code, image and checkpoints.</source>
        <translation>使用该任务的代码、镜像和检查点。</translation>
    </message>
    <message>
        <source>Run a command or a shell on the server, in a folder that follows DIR.</source>
        <translation>在服务器上跟随 DIR 的目录中运行命令或 Shell。</translation>
    </message>
    <message>
        <source>Not all files that were changed in Live have come back.</source>
        <translation>在 Live 中修改的文件没有全部传回。</translation>
    </message>
    <message>
        <source>Some output was dropped, because it was not read for a long time.</source>
        <translation>部分输出因长时间未被读取而丢弃。</translation>
    </message>
    <message>
        <source>Connected again.</source>
        <translation>已重新连接。</translation>
    </message>
    <message>
        <source>%1 The command goes on, and Traindock tries again.</source>
        <translation>%1 命令仍在继续，Traindock 正在重试。</translation>
    </message>
    <message>
        <source>Live is idle, and ends in %1 unless you use it.</source>
        <translation>Live 处于空闲，若不使用将在 %1 后结束。</translation>
    </message>
    <message>
        <source>%1 had no snapshot, so Live has your code as it is now.</source>
        <translation>%1 没有快照，因此 Live 使用你当前的代码。</translation>
    </message>
    <message>
        <source>In Live, a file has replaced the link or folder %1, and it does not come back.</source>
        <translation>在 Live 中，一个文件替换了链接或目录 %1，它不会传回。</translation>
    </message>
    <message>
        <source>Make that change on this computer too.</source>
        <translation>请在本机也做同样的修改。</translation>
    </message>
    <message>
        <source>Clear its outputs if it is a notebook. Otherwise it is among the results when Live ends.</source>
        <translation>如果是笔记本，请清除其输出。否则它会在 Live 结束时归入结果。</translation>
    </message>
    <message>
        <source>Its main thread is in C or CUDA code, and its other threads are not shown.</source>
        <translation>其主线程正在执行 C 或 CUDA 代码，其他线程未显示。</translation>
    </message>
    <message>
        <source>The download of %1 has ended before it was whole.</source>
        <translation>%1 的下载在完成之前中断了。</translation>
    </message>
    <message>
        <source>Check this computer&apos;s network, and run again.</source>
        <translation>请检查本机的网络，然后重新运行。</translation>
    </message>
    <message>
        <source>The folder to build.</source>
        <translation>要构建的目录。</translation>
    </message>
    <message>
        <source>An existing image, which is used as it is.</source>
        <translation>已有的镜像，按原样使用。</translation>
    </message>
    <message>
        <source>The Dockerfile, relative to the folder to build.</source>
        <translation>Dockerfile 的路径，相对于要构建的目录。</translation>
    </message>
    <message>
        <source>The stage of the Dockerfile to build, if it is not the last.</source>
        <translation>要构建的 Dockerfile 阶段（如果不是最后一个）。</translation>
    </message>
    <message>
        <source>The build arguments.</source>
        <translation>构建参数。</translation>
    </message>
    <message>
        <source>Patterns for more files whose change rebuilds the image.</source>
        <translation>更多文件的匹配模式，这些文件改动后会重新构建镜像。</translation>
    </message>
    <message>
        <source>The computer that builds the image.</source>
        <translation>构建镜像的计算机。</translation>
    </message>
    <message>
        <source>A folder on the server, which starts with / or ~/.</source>
        <translation>服务器上的目录，以 / 或 ~/ 开头。</translation>
    </message>
    <message>
        <source>A folder on this computer, which is copied to the server.</source>
        <translation>本机上的目录，会复制到服务器。</translation>
    </message>
    <message>
        <source>The name of a volume.</source>
        <translation>数据卷的名称。</translation>
    </message>
    <message>
        <source>Where the code finds it, as an absolute path or from the working folder.</source>
        <translation>代码读取它的位置，可以是绝对路径，也可以相对于工作目录。</translation>
    </message>
    <message>
        <source>Whether the run may write there.</source>
        <translation>任务是否可以写入该位置。</translation>
    </message>
    <message>
        <source>The model&apos;s name on Hugging Face, or NAME@REVISION.</source>
        <translation>模型在 Hugging Face 上的名称，或 NAME@REVISION。</translation>
    </message>
    <message>
        <source>Patterns for the files to fetch.</source>
        <translation>要获取的文件的匹配模式。</translation>
    </message>
    <message>
        <source>The address of the file.</source>
        <translation>文件的地址。</translation>
    </message>
    <message>
        <source>Where the code finds the file, if that is not where torch.hub looks.</source>
        <translation>代码读取该文件的位置（如果不是 torch.hub 查找的位置）。</translation>
    </message>
    <message>
        <source>Whether the file is an archive that is unpacked into the folder “at”.</source>
        <translation>该文件是否为压缩包，需要解压到“at”目录。</translation>
    </message>
    <message>
        <source>The version of this file&apos;s format.</source>
        <translation>此文件格式的版本。</translation>
    </message>
    <message>
        <source>The name of the runs and the image, if it is not the folder&apos;s.</source>
        <translation>任务和镜像的名称（如果不用目录名）。</translation>
    </message>
    <message>
        <source>The image to build or to use.</source>
        <translation>要构建或使用的镜像。</translation>
    </message>
    <message>
        <source>The shell command that trains.</source>
        <translation>执行训练的 Shell 命令。</translation>
    </message>
    <message>
        <source>The program that starts one process for each GPU.</source>
        <translation>为每个 GPU 启动一个进程的程序。</translation>
    </message>
    <message>
        <source>A number of GPUs, “all”, or a list of indexes such as [0, 1].</source>
        <translation>GPU 的数量、“all”，或 [0, 1] 这样的编号列表。</translation>
    </message>
    <message>
        <source>The size of /dev/shm, such as 8g.</source>
        <translation>/dev/shm 的大小，例如 8g。</translation>
    </message>
    <message>
        <source>The most memory that a run may use, such as 32g.</source>
        <translation>任务最多可用的内存，例如 32g。</translation>
    </message>
    <message>
        <source>Environment variables that are not secret.</source>
        <translation>非机密的环境变量。</translation>
    </message>
    <message>
        <source>The names of variables whose values stay out of this file.</source>
        <translation>机密变量的名称，其值不写入此文件。</translation>
    </message>
    <message>
        <source>Folders of data, which are read-only unless they are marked as writable.</source>
        <translation>数据目录，未标记为可写时为只读。</translation>
    </message>
    <message>
        <source>The folder in which the code writes what you want to keep.</source>
        <translation>代码写入需保留结果的目录。</translation>
    </message>
    <message>
        <source>The dashboard that shows a run&apos;s curves.</source>
        <translation>显示任务曲线的仪表盘。</translation>
    </message>
    <message>
        <source>Who the code runs as in the container.</source>
        <translation>代码在容器中以哪个用户运行。</translation>
    </message>
    <message>
        <source>The command that resumes from {checkpoint}.</source>
        <translation>从 {checkpoint} 续训的命令。</translation>
    </message>
    <message>
        <source>The command that evaluates {checkpoint}.</source>
        <translation>评估 {checkpoint} 的命令。</translation>
    </message>
    <message>
        <source>The time that a run has to save after Stop, such as 90s or 5m.</source>
        <translation>停止后留给任务保存的时间，例如 90s 或 5m。</translation>
    </message>
    <message>
        <source>How many processor cores a run may use, such as 8 or 1.5.</source>
        <translation>任务可用的处理器核数，例如 8 或 1.5。</translation>
    </message>
    <message>
        <source>Whether the container has its own shared memory, or the server&apos;s.</source>
        <translation>容器使用独立的共享内存，还是服务器的。</translation>
    </message>
    <message>
        <source>Whether the container has its own network, the server&apos;s, or none.</source>
        <translation>容器使用独立网络、服务器的网络，还是不用网络。</translation>
    </message>
    <message>
        <source>The absolute path of the folder in which the command starts.</source>
        <translation>命令启动时所在目录的绝对路径。</translation>
    </message>
    <message>
        <source>More folders and volumes, which are writable unless they are marked otherwise.</source>
        <translation>更多目录和数据卷，未另行标记时可写。</translation>
    </message>
    <message>
        <source>The ports in the container that are forwarded to this computer.</source>
        <translation>转发到本机的容器端口。</translation>
    </message>
    <message>
        <source>More arguments for “docker create”, as a list or as one line.</source>
        <translation>传给“docker create”的更多参数，可写成列表或一行。</translation>
    </message>
    <message>
        <source>Whether MindSpore&apos;s dataset cache is started.</source>
        <translation>是否启动 MindSpore 的数据集缓存。</translation>
    </message>
    <message>
        <source>The most space that a run&apos;s log takes on the server, such as 64m.</source>
        <translation>任务日志在服务器上最多占用的空间，例如 64m。</translation>
    </message>
    <message>
        <source>The folder of which each run gets a snapshot.</source>
        <translation>每个任务都会获得其快照的目录。</translation>
    </message>
    <message>
        <source>Models from Hugging Face, which this computer fetches for the server.</source>
        <translation>Hugging Face 上的模型，由本机为服务器获取。</translation>
    </message>
    <message>
        <source>Files from the web, which this computer fetches for the server.</source>
        <translation>网上的文件，由本机为服务器获取。</translation>
    </message>
    <message>
        <source>The values for marks such as {lr} in the command.</source>
        <translation>命令中 {lr} 等标记的值。</translation>
    </message>
    <message>
        <source>The values or the range to try for each parameter, or a list of trials.</source>
        <translation>每个参数要尝试的值或范围，或一个试验列表。</translation>
    </message>
    <message>
        <source>The metric that tells which run is best.</source>
        <translation>用来判断哪个任务最好的指标。</translation>
    </message>
    <message>
        <source>How many times a run goes on after a crash.</source>
        <translation>任务崩溃后继续运行的次数。</translation>
    </message>
    <message>
        <source>The time after which a run is stopped, such as 90m, 8h or 2d.</source>
        <translation>任务运行多久后被停止，例如 90m、8h 或 2d。</translation>
    </message>
    <message>
        <source>The shell command that prepares a server&apos;s own environment.</source>
        <translation>准备服务器自有环境的 Shell 命令。</translation>
    </message>
    <message>
        <source>The lowest and the highest value, on a linear scale.</source>
        <translation>最小值和最大值，线性刻度。</translation>
    </message>
    <message>
        <source>The lowest and the highest value, on a logarithmic scale.</source>
        <translation>最小值和最大值，对数刻度。</translation>
    </message>
    <message>
        <source>How many evenly spaced values to try.</source>
        <translation>要尝试多少个等间距的值。</translation>
    </message>
    <message>
        <source>How many random values to try.</source>
        <translation>要尝试多少个随机值。</translation>
    </message>
    <message>
        <source>Another seed gives other random values.</source>
        <translation>换一个种子会得到不同的随机值。</translation>
    </message>
    <message>
        <source>Whether the values are rounded to whole numbers.</source>
        <translation>是否将值取整。</translation>
    </message>
    <message>
        <source>The metric whose highest value is best.</source>
        <translation>值越高越好的指标。</translation>
    </message>
    <message>
        <source>The metric whose lowest value is best.</source>
        <translation>值越低越好的指标。</translation>
    </message>
    <message>
        <source>Docker Desktop is not running on %1, or its WSL integration is off.</source>
        <translation>%1 上的 Docker Desktop 没有运行，或其 WSL 集成已关闭。</translation>
    </message>
    <message>
        <source>Start Docker Desktop, and switch this distribution on under Settings → Resources → WSL integration.</source>
        <translation>请启动 Docker Desktop，并在 Settings → Resources → WSL integration 中开启此发行版。</translation>
    </message>
    <message>
        <source>Start Docker Desktop in Windows. If Docker is installed inside WSL instead, start it with: sudo service docker start</source>
        <translation>请在 Windows 中启动 Docker Desktop。如果 Docker 安装在 WSL 内，请这样启动：sudo service docker start</translation>
    </message>
    <message>
        <source>The program that keeps Docker&apos;s logins on %1 does not work. Start Docker Desktop if you use it, or remove “credsStore” from ~/.docker/config.json.</source>
        <translation>%1 上保存 Docker 登录信息的程序无法工作。如果你使用 Docker Desktop，请启动它；或者从 ~/.docker/config.json 中删除“credsStore”。</translation>
    </message>
    <message>
        <source>%1 is a host in Windows&apos; ssh_config, but Windows&apos; ssh.exe is not on the PATH.</source>
        <translation>%1 是 Windows 的 ssh_config 中的主机，但 Windows 的 ssh.exe 不在 PATH 中。</translation>
    </message>
    <message>
        <source>Add the optional feature “OpenSSH Client” in Windows&apos; settings, or copy the host&apos;s entry into ~/.ssh/config.</source>
        <translation>请在 Windows 设置中添加可选功能“OpenSSH 客户端”，或将该主机的条目复制到 ~/.ssh/config。</translation>
    </message>
    <message>
        <source>If that file is on a Windows drive, remove the link or the Include line that leads to it. Traindock finds Windows&apos; ssh_config by itself.</source>
        <translation>如果该文件在 Windows 磁盘上，请删除指向它的链接或 Include 行。Traindock 会自行找到 Windows 的 ssh_config。</translation>
    </message>
    <message>
        <source>%1 would be mixed up with %2, because this disk does not tell upper from lower case.</source>
        <translation>此磁盘不区分大小写，%1 会与 %2 混淆。</translation>
    </message>
    <message>
        <source>Rename one of them, or download to a Linux disk.</source>
        <translation>请重命名其中一个，或下载到 Linux 磁盘。</translation>
    </message>
    <message>
        <source>Cannot delete %1.</source>
        <translation>无法删除 %1。</translation>
    </message>
    <message>
        <source>Check the permissions of its folder.</source>
        <translation>请检查其所在目录的权限。</translation>
    </message>
    <message>
        <source>Show in the applications menu, and open traindock:// links</source>
        <translation>显示在应用程序菜单中，并打开 traindock:// 链接</translation>
    </message>
    <message>
        <source>--rebuild does not go with --debug, which takes the image of %1.</source>
        <translation>--rebuild 不能与 --debug 同用，后者使用 %1 的镜像。</translation>
    </message>
    <message>
        <source>Leave out one of the two.</source>
        <translation>请去掉其中一个。</translation>
    </message>
    <message>
        <source>%1 is open already, so %2 has no effect.</source>
        <translation>%1 已经打开，因此 %2 不起作用。</translation>
    </message>
    <message>
        <source>End it with “traindock-cli stop”, and start Live again.</source>
        <translation>请用“traindock-cli stop”结束它，然后重新启动 Live。</translation>
    </message>
    <message>
        <source>VS Code&apos;s YAML extension completes and checks traindock.yaml once your settings.json has this line: %1</source>
        <translation>在你的 settings.json 中加入这一行后，VS Code 的 YAML 扩展就会补全并检查 traindock.yaml：%1</translation>
    </message>
    <message>
        <source>Print the JSON Schema of traindock.yaml, for editors.</source>
        <translation>输出 traindock.yaml 的 JSON Schema，供编辑器使用。</translation>
    </message>
    <message>
        <source>Add this bundle to the applications menu, and let it open traindock:// links.</source>
        <translation>将此便携包加入应用程序菜单，并由它打开 traindock:// 链接。</translation>
    </message>
    <message>
        <source>Undo --add-to-menu.</source>
        <translation>撤销 --add-to-menu。</translation>
    </message>
</context>
<context>
    <name>td::Workspace</name>
    <message>
        <source>This computer</source>
        <translation>本机</translation>
    </message>
</context>
<context>
    <name>td::ui::ActivityStrip</name>
    <message>
        <source>No transfers</source>
        <translation>没有传输</translation>
    </message>
</context>
<context>
    <name>td::ui::AgainView</name>
    <message>
        <source>As it ran, in the same image</source>
        <translation>沿用当时的代码和镜像</translation>
    </message>
    <message>
        <source>As it is now in %1</source>
        <translation>使用 %1 中的当前代码</translation>
    </message>
    <message>
        <source>Run %1 again</source>
        <translation>重新运行 %1</translation>
    </message>
    <message>
        <source>Resume %1</source>
        <translation>续训 %1</translation>
    </message>
    <message>
        <source>Evaluate %1</source>
        <translation>评估 %1</translation>
    </message>
    <message>
        <source>Open the shell %1 again</source>
        <translation>重新打开 Shell %1</translation>
    </message>
    <message>
        <source>Back to the run</source>
        <translation>返回任务</translation>
    </message>
    <message>
        <source>Changes here count for this launch only.</source>
        <translation>这里的修改仅对本次启动有效。</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>With the settings and the code that it had</source>
        <translation>使用当时的设置和代码</translation>
    </message>
    <message>
        <source>With the settings that it had, and the code as it is now</source>
        <translation>使用当时的设置和现在的代码</translation>
    </message>
    <message>
        <source>From %1, with the code that wrote it</source>
        <translation>从 %1 开始，使用写出它的代码</translation>
    </message>
    <message>
        <source>From %1, with the code as it is now</source>
        <translation>从 %1 开始，使用现在的代码</translation>
    </message>
    <message>
        <source>The code has changed since that run.</source>
        <translation>那次任务之后代码有改动。</translation>
    </message>
    <message>
        <source>Run takes the code that wrote the checkpoint, unless you choose otherwise below.</source>
        <translation>除非你在下方另行选择，否则“运行”会使用写出该检查点的代码。</translation>
    </message>
    <message>
        <source>Debug %1</source>
        <translation>调试 %1</translation>
    </message>
</context>
<context>
    <name>td::ui::AllGpusView</name>
    <message>
        <source>Load, memory, temperature and power, and who holds each card</source>
        <translation>每块显卡的利用率、显存、温度、功耗和占用者</translation>
    </message>
    <message>
        <source>All GPUs</source>
        <translation>全部 GPU</translation>
    </message>
</context>
<context>
    <name>td::ui::Banner</name>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>td::ui::CacheStatus</name>
    <message>
        <source>Dataset cache</source>
        <translation>数据集缓存</translation>
    </message>
    <message>
        <source>No session at the moment</source>
        <translation>当前没有会话</translation>
    </message>
    <message>
        <source>No rows yet  ·  the code gets session %1 as SESSION_ID</source>
        <translation>暂无数据行  ·  代码通过 SESSION_ID 获得会话 %1</translation>
    </message>
    <message>
        <source>Rows: %1  ·  %2  ·  session %3</source>
        <translation>行数：%1  ·  %2  ·  会话 %3</translation>
    </message>
</context>
<context>
    <name>td::ui::Checklist</name>
    <message>
        <source>Certain</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Not certain</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>Open in Shell</source>
        <translation>在 Shell 中打开</translation>
    </message>
    <message>
        <source>Types the commands into the Shell tab. They run when you press Enter.</source>
        <translation>把命令填入“Shell”标签页，按 Enter 后才会执行。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>The server has no internet</source>
        <translation>服务器无法联网</translation>
    </message>
</context>
<context>
    <name>td::ui::CleanupBar</name>
    <message>
        <source>Clear old images…</source>
        <translation>清理旧镜像…</translation>
    </message>
    <message>
        <source>Clear cache</source>
        <translation>清空缓存</translation>
    </message>
    <message>
        <source>Safe at any time. The next change to a big layer then sends that whole layer.</source>
        <translation>随时可以清空。之后较大的层再有改动时，会完整发送一次。</translation>
    </message>
    <message>
        <source>No old images from edits</source>
        <translation>没有因修改而留下的旧镜像</translation>
    </message>
    <message>
        <source>Old images that no run needs: %1</source>
        <translation>任务不再需要的旧镜像：%1</translation>
    </message>
    <message>
        <source>The shipping cache is empty</source>
        <translation>传输缓存为空</translation>
    </message>
    <message>
        <source>Shipping cache: %1 of %2</source>
        <translation>传输缓存：%1 / %2</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Remove old images from %1?</source>
        <translation>从 %1 删除旧镜像？</translation>
    </message>
    <message>
        <source>You built these with Traindock on this computer, and no run or container there uses them. Each project&apos;s newest image stays.

%1</source>
        <translation>这些镜像是你在本机用 Traindock 构建的，该机器上没有任务或容器在使用它们。每个项目的最新镜像会保留。

%1</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>td::ui::ClusterPanel</name>
    <message>
        <source>You have none in the queue.</source>
        <translation>队列中没有你的作业。</translation>
    </message>
    <message>
        <source>Partition or node</source>
        <translation>分区或节点</translation>
    </message>
    <message>
        <source>Free GPUs</source>
        <translation>空闲 GPU</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时间上限</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Partitions</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Your jobs</source>
        <translation>你的作业</translation>
    </message>
    <message>
        <source>Jobs get the cluster&apos;s defaults.</source>
        <translation>作业使用集群的默认设置。</translation>
    </message>
    <message>
        <source>Jobs get: %1</source>
        <translation>作业使用：%1</translation>
    </message>
    <message>
        <source>Job options…</source>
        <translation>作业选项…</translation>
    </message>
    <message>
        <source>%1 (default)</source>
        <translation>%1（默认）</translation>
    </message>
    <message>
        <source>%1 of %2 nodes take jobs</source>
        <translation>%2 个节点中有 %1 个可接收作业</translation>
    </message>
    <message>
        <source>%1; %2 cores, %3</source>
        <translation>%1；%2 核，%3</translation>
    </message>
    <message>
        <source>runs on %1</source>
        <translation>运行于 %1</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
</context>
<context>
    <name>td::ui::CodeTab</name>
    <message>
        <source>Compare with</source>
        <translation>对比对象</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Changed files</source>
        <translation>有变化的文件</translation>
    </message>
    <message>
        <source>What has changed in the file</source>
        <translation>文件中的改动</translation>
    </message>
    <message>
        <source>Repeat…</source>
        <translation>重现…</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Bake…</source>
        <translation>打包…</translation>
    </message>
    <message>
        <source>Runs this very code again in the same image, on any server.</source>
        <translation>在同一镜像中再次运行这份代码，可选任意服务器。</translation>
    </message>
    <message>
        <source>Writes this run&apos;s code into a new folder.</source>
        <translation>把此任务的代码写入新目录。</translation>
    </message>
    <message>
        <source>Saves the environment, the code and the command as one image.</source>
        <translation>把环境、代码和命令保存为一个镜像。</translation>
    </message>
    <message>
        <source>Name a new folder for the code</source>
        <translation>为代码指定新目录</translation>
    </message>
    <message>
        <source>Save the run as an image</source>
        <translation>把任务保存为镜像</translation>
    </message>
    <message>
        <source>The folder as it is now</source>
        <translation>现在的目录</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在对比…</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>%1, with uncommitted changes</source>
        <translation>%1，含未提交的改动</translation>
    </message>
    <message>
        <source>since this run: %1</source>
        <translation>此任务之后：%1</translation>
    </message>
    <message>
        <source>from that run to this: %1</source>
        <translation>从那个任务到此任务：%1</translation>
    </message>
    <message>
        <source>the code is the same</source>
        <translation>代码相同</translation>
    </message>
    <message>
        <source>Restore the code of %1</source>
        <translation>恢复 %1 的代码</translation>
    </message>
    <message>
        <source>The code of %1 is in %2.</source>
        <translation>%1 的代码已写入 %2。</translation>
    </message>
    <message>
        <source>Bake %1</source>
        <translation>打包 %1</translation>
    </message>
    <message>
        <source>The image %1 is saved as %2, and is on the server too.</source>
        <translation>镜像 %1 已保存为 %2，服务器上也有一份。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，共 %2</translation>
    </message>
</context>
<context>
    <name>td::ui::CommandTab</name>
    <message>
        <source>The image&apos;s own command</source>
        <translation>镜像自带的命令</translation>
    </message>
    <message>
        <source>End the command</source>
        <translation>结束命令</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>试运行</translation>
    </message>
    <message>
        <source>Debug</source>
        <translation>调试</translation>
    </message>
    <message>
        <source>Runs the command here, with all that you have saved (F5).</source>
        <translation>用你已保存的全部内容在这里运行命令（F5）。</translation>
    </message>
    <message>
        <source>Runs it under debugpy, which waits for your editor&apos;s debugger.</source>
        <translation>在 debugpy 下运行，并等待你的编辑器的调试器。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Save in your editor, and press F5 here. </source>
        <translation>在编辑器中保存，然后在这里按 F5。 </translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Exit code %1</source>
        <translation>退出码 %1</translation>
    </message>
    <message>
        <source>Attach your debugger to 127.0.0.1:%1. For VS Code, add the configuration to .vscode/launch.json and start it.</source>
        <translation>请把调试器附加到 127.0.0.1:%1。使用 VS Code 时，把配置加入 .vscode/launch.json 并启动它。</translation>
    </message>
    <message>
        <source>Copy the configuration</source>
        <translation>复制配置</translation>
    </message>
    <message>
        <source>Copied. It attaches to 127.0.0.1:%1.</source>
        <translation>已复制。它会附加到 127.0.0.1:%1。</translation>
    </message>
</context>
<context>
    <name>td::ui::CompareView</name>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>The files of other people&apos;s runs are usually closed to you.</source>
        <translation>你通常无权读取他人任务的文件。</translation>
    </message>
    <message>
        <source>Their curves are in the TensorBoard tab all the same.</source>
        <translation>它们的曲线仍可在 TensorBoard 标签页查看。</translation>
    </message>
    <message>
        <source>Only the first %1 runs are drawn here.</source>
        <translation>这里只绘制前 %1 个任务。</translation>
    </message>
    <message>
        <source>The TensorBoard tab has all of them.</source>
        <translation>TensorBoard 标签页中有全部任务。</translation>
    </message>
</context>
<context>
    <name>td::ui::ContainersTab</name>
    <message>
        <source>Container</source>
        <translation>容器</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Written</source>
        <translation>写入量</translation>
    </message>
    <message>
        <source>Run of</source>
        <translation>任务所有者</translation>
    </message>
    <message>
        <source>Watch…</source>
        <translation>监控…</translation>
    </message>
    <message>
        <source>Shell in %1</source>
        <translation>%1 中的 Shell</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>查看详情</translation>
    </message>
    <message>
        <source>Shell</source>
        <translation>Shell</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Stop…</source>
        <translation>停止…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Nothing yet.</source>
        <translation>暂无内容。</translation>
    </message>
    <message>
        <source>Log of %1</source>
        <translation>%1 的日志</translation>
    </message>
    <message>
        <source>Start %1</source>
        <translation>启动 %1</translation>
    </message>
    <message>
        <source>Started %1.</source>
        <translation>已启动 %1。</translation>
    </message>
    <message>
        <source>runs, or /workspace/logs</source>
        <translation>runs 或 /workspace/logs</translation>
    </message>
    <message>
        <source>Log folder</source>
        <translation>日志目录</translation>
    </message>
    <message>
        <source>Dashboard</source>
        <translation>仪表盘</translation>
    </message>
    <message>
        <source>Watch %1</source>
        <translation>监控 %1</translation>
    </message>
    <message>
        <source>It joins the Runs page with a dashboard, and is not changed in any way. Name the folder that it writes its curves to, as its own code sees it.</source>
        <translation>它将出现在“任务”页并带有仪表盘，容器本身不会有任何改动。请按容器内代码看到的路径，填写它写入曲线的目录。</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>监控</translation>
    </message>
    <message>
        <source>Start a dashboard</source>
        <translation>启动仪表盘</translation>
    </message>
    <message>
        <source>Traindock did not start it, so it may be someone else&apos;s work.</source>
        <translation>它不是由 Traindock 启动的，可能是别人的作业。</translation>
    </message>
    <message>
        <source>It belongs to a run of %1.</source>
        <translation>它属于 %1 的任务。</translation>
    </message>
    <message>
        <source>Stop %1?</source>
        <translation>停止 %1？</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop %1</source>
        <translation>停止 %1</translation>
    </message>
    <message>
        <source>Stopped %1.</source>
        <translation>已停止 %1。</translation>
    </message>
    <message>
        <source>Remove %1 from %2?</source>
        <translation>从 %2 删除 %1？</translation>
    </message>
    <message>
        <source>Its log and the %1 that it wrote inside itself will be lost. Its image %2, its volumes and the folders mounted in it stay.</source>
        <translation>它的日志和写在容器内的 %1 数据将会丢失。它的镜像 %2、数据卷和挂载的目录会保留。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>Removed %1.</source>
        <translation>已删除 %1。</translation>
    </message>
</context>
<context>
    <name>td::ui::CurvesPanel</name>
    <message>
        <source>Find a metric</source>
        <translation>查找指标</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>按步数</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Reading the curves…</source>
        <translation>正在读取曲线…</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>The horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Some files have no times, so their curves show only by step.</source>
        <translation>有些文件没有时间，因此其曲线只能按步数显示。</translation>
    </message>
    <message>
        <source>These are %1 of %2 metrics. Find the others by name.</source>
        <translation>这里是 %2 个指标中的 %1 个。其余的请按名称查找。</translation>
    </message>
    <message>
        <source>Drag in a plot to zoom in, double-click to zoom out, and right-click to save it.</source>
        <translation>在图中拖动可放大，双击可还原，右键单击可保存。</translation>
    </message>
</context>
<context>
    <name>td::ui::DashboardPane</name>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Own window</source>
        <translation>独立窗口</translation>
    </message>
    <message>
        <source>Open in browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Opening the dashboard</source>
        <translation>正在打开仪表盘</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>No dashboard</source>
        <translation>没有仪表盘</translation>
    </message>
    <message>
        <source>Training does not depend on it.</source>
        <translation>训练不受影响。</translation>
    </message>
    <message>
        <source>Downloaded %1.</source>
        <translation>已下载 %1。</translation>
    </message>
    <message>
        <source>Start it anyway</source>
        <translation>仍然启动</translation>
    </message>
</context>
<context>
    <name>td::ui::DashboardTab</name>
    <message>
        <source>No dashboard</source>
        <translation>没有仪表盘</translation>
    </message>
    <message>
        <source>To get one, set the project&apos;s dashboard to TensorBoard or MindInsight and run again.</source>
        <translation>如有需要，请把项目的仪表盘设为 TensorBoard 或 MindInsight 后重新运行。</translation>
    </message>
    <message>
        <source>Not started</source>
        <translation>未启动</translation>
    </message>
    <message>
        <source>The dashboard opens once the run has started.</source>
        <translation>任务启动后会打开仪表盘。</translation>
    </message>
</context>
<context>
    <name>td::ui::DetailsTab</name>
    <message>
        <source>Not recorded.</source>
        <translation>未记录。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Settings at launch</source>
        <translation>启动时的设置</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1（来自 %2）</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>%1, with uncommitted changes</source>
        <translation>%1，有未提交的修改</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>所有者</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Log folder</source>
        <translation>日志目录</translation>
    </message>
    <message>
        <source>Container</source>
        <translation>容器</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>结束时间</translation>
    </message>
    <message>
        <source>Exit code</source>
        <translation>退出码</translation>
    </message>
    <message>
        <source>Snapshot</source>
        <translation>快照</translation>
    </message>
    <message>
        <source>Dataset versions</source>
        <translation>数据集版本</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫参</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>None; it used the server&apos;s own environment</source>
        <translation>无；使用了服务器的自带环境</translation>
    </message>
    <message>
        <source>Slurm job</source>
        <translation>Slurm 作业</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Times requeued</source>
        <translation>重新排队次数</translation>
    </message>
    <message>
        <source>Job options</source>
        <translation>作业选项</translation>
    </message>
</context>
<context>
    <name>td::ui::DialogPrompter</name>
    <message>
        <source>Trust %1?</source>
        <translation>信任 %1？</translation>
    </message>
    <message>
        <source>This computer has not met that server before. Compare the fingerprint of its host key with the one from its administrator. If you trust it, it is recorded in %1.</source>
        <translation>本机从未连接过该服务器。请把它的主机密钥指纹与管理员提供的指纹核对。信任后会记录到 %1。</translation>
    </message>
    <message>
        <source>Trust and connect</source>
        <translation>信任并连接</translation>
    </message>
    <message>
        <source>Remember it in the system&apos;s keychain</source>
        <translation>保存到系统密钥环</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>机密变量</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
</context>
<context>
    <name>td::ui::DifferencesTable</name>
    <message>
        <source>Nothing differs</source>
        <translation>没有差异</translation>
    </message>
    <message>
        <source>They had the same command, settings, commit and image.</source>
        <translation>它们的命令、设置、提交和镜像都相同。</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>The runs&apos; files cannot be compared.</source>
        <translation>无法比较这些任务的文件。</translation>
    </message>
</context>
<context>
    <name>td::ui::DockerBrowser</name>
    <message>
        <source>Asking Docker…</source>
        <translation>正在查询 Docker…</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>%1 on disk, %2 not in use</source>
        <translation>占用磁盘 %1，其中 %2 未使用</translation>
    </message>
    <message>
        <source>No images</source>
        <translation>没有镜像</translation>
    </message>
    <message>
        <source>No containers</source>
        <translation>没有容器</translation>
    </message>
    <message>
        <source>Run a project, and it shows up here.</source>
        <translation>运行项目后会显示在这里。</translation>
    </message>
    <message>
        <source>Docker cannot be asked</source>
        <translation>无法查询 Docker</translation>
    </message>
    <message>
        <source>Details of %1</source>
        <translation>%1 的详情</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Containers</source>
        <translation>容器</translation>
    </message>
</context>
<context>
    <name>td::ui::Evaluations</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>An earlier version: %1</source>
        <translation>较早的版本：%1</translation>
    </message>
</context>
<context>
    <name>td::ui::FileBrowser</name>
    <message>
        <source>%1 items</source>
        <translation>%1 项</translation>
    </message>
    <message>
        <source>Looking for files…</source>
        <translation>正在查找文件…</translation>
    </message>
    <message>
        <source>Go to the folder above</source>
        <translation>返回上级目录</translation>
    </message>
    <message>
        <source>A folder, such as /data or ~/datasets</source>
        <translation>目录，如 /data 或 ~/datasets</translation>
    </message>
    <message>
        <source>Delete extra files</source>
        <translation>删除多余文件</translation>
    </message>
    <message>
        <source>Upload files…</source>
        <translation>上传文件…</translation>
    </message>
    <message>
        <source>Upload folder…</source>
        <translation>上传目录…</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>In the next folder that you copy, delete what only the copy has.</source>
        <translation>下次复制目录时，删除仅存在于副本中的内容。</translation>
    </message>
    <message>
        <source>List again</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Upload a folder</source>
        <translation>上传目录</translation>
    </message>
    <message>
        <source>The files cannot be listed</source>
        <translation>无法列出文件</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>This folder is empty</source>
        <translation>此目录为空</translation>
    </message>
    <message>
        <source>Upload files or a folder into it.</source>
        <translation>可以向其中上传文件或目录。</translation>
    </message>
    <message>
        <source>Upload files</source>
        <translation>上传文件</translation>
    </message>
    <message>
        <source>Download into a folder</source>
        <translation>下载到目录</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>If %1 has a copy of %2 already, everything in that copy which the original lacks will be deleted. That cannot be undone.</source>
        <translation>如果 %1 中已有 %2 的副本，副本中有而源目录中没有的内容将全部删除，且无法撤销。</translation>
    </message>
    <message>
        <source>Delete the extra files?</source>
        <translation>删除多余文件？</translation>
    </message>
    <message>
        <source>Upload and delete</source>
        <translation>上传并删除</translation>
    </message>
    <message>
        <source>Download and delete</source>
        <translation>下载并删除</translation>
    </message>
    <message>
        <source>Upload %1</source>
        <translation>上传 %1</translation>
    </message>
    <message>
        <source>Download %1</source>
        <translation>下载 %1</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>td::ui::FilePreview</name>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>The picture cannot be shown: %1.</source>
        <translation>无法显示该图片：%1。</translation>
    </message>
    <message>
        <source>Download it to look at it.</source>
        <translation>请下载后查看。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Only the first %1</source>
        <translation>仅显示前 %1</translation>
    </message>
    <message>
        <source>This file is not text.</source>
        <translation>该文件不是文本。</translation>
    </message>
    <message>
        <source>At most %1 rows and %2 columns</source>
        <translation>最多显示 %1 行、%2 列</translation>
    </message>
</context>
<context>
    <name>td::ui::FilesModel</name>
    <message>
        <source>No</source>
        <translation>无</translation>
    </message>
    <message>
        <source>An older copy</source>
        <translation>有旧副本</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>有</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Modified</source>
        <translation>修改时间</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>本机副本</translation>
    </message>
</context>
<context>
    <name>td::ui::FilesTab</name>
    <message>
        <source>Looking for files…</source>
        <translation>正在查找文件…</translation>
    </message>
    <message>
        <source>Only checkpoints</source>
        <translation>仅检查点</translation>
    </message>
    <message>
        <source>Resume…</source>
        <translation>续训…</translation>
    </message>
    <message>
        <source>Evaluate</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>Download selected</source>
        <translation>下载所选</translation>
    </message>
    <message>
        <source>Download all</source>
        <translation>全部下载</translation>
    </message>
    <message>
        <source>Download newest</source>
        <translation>下载最新</translation>
    </message>
    <message>
        <source>Downloads the checkpoint that was written last.</source>
        <translation>下载最近写入的检查点。</translation>
    </message>
    <message>
        <source>Starts a new run from the selected checkpoint.</source>
        <translation>从所选检查点启动新任务。</translation>
    </message>
    <message>
        <source>Runs the project&apos;s evaluation command on the selected checkpoint.</source>
        <translation>对所选检查点执行项目的评估命令。</translation>
    </message>
    <message>
        <source>The files cannot be listed</source>
        <translation>无法列出文件</translation>
    </message>
    <message>
        <source>No checkpoints</source>
        <translation>没有检查点</translation>
    </message>
    <message>
        <source>No files</source>
        <translation>没有文件</translation>
    </message>
    <message>
        <source>What the code writes to the project&apos;s outputs folder shows up here.</source>
        <translation>代码写入项目输出目录的内容会显示在这里。</translation>
    </message>
    <message>
        <source>Download from %1</source>
        <translation>从 %1 下载</translation>
    </message>
    <message>
        <source>What the code writes in its working folder shows up here.</source>
        <translation>代码在工作目录中写入的内容会显示在这里。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Download as it is, even if incomplete</source>
        <translation>按原样下载，即使不完整</translation>
    </message>
    <message>
        <source>Delete on the server…</source>
        <translation>在服务器上删除…</translation>
    </message>
    <message>
        <source>Keep the best and the last, clear the rest…</source>
        <translation>保留最佳和最新的，清除其余…</translation>
    </message>
    <message>
        <source>The files are deleted on the server.</source>
        <translation>已在服务器上删除这些文件。</translation>
    </message>
</context>
<context>
    <name>td::ui::FindBar</name>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配项</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>td::ui::FindingPanel</name>
    <message>
        <source>Copy report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>For that launch only: traindock.yaml is not changed.</source>
        <translation>仅对该次启动有效，不会修改 traindock.yaml。</translation>
    </message>
    <message>
        <source>The finding, the settings and the end of the log, without secrets.</source>
        <translation>包含诊断结论、设置和日志末尾，不含机密。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Run again with %1</source>
        <translation>改用 %1 重新运行</translation>
    </message>
    <message>
        <source>Less</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>It is added to traindock.yaml too.</source>
        <translation>它也会加入 traindock.yaml。</translation>
    </message>
</context>
<context>
    <name>td::ui::GoalPlots</name>
    <message>
        <source>%1 by %2</source>
        <translation>%1 随 %2 的变化</translation>
    </message>
    <message>
        <source>Nothing to plot yet</source>
        <translation>暂无可绘制的内容</translation>
    </message>
    <message>
        <source>This takes runs whose parameters differ, and that have logged the metric of the goal.</source>
        <translation>需要参数不同、且已记录目标指标的任务。</translation>
    </message>
</context>
<context>
    <name>td::ui::GpuCard</name>
    <message>
        <source>Load</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>功耗</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
</context>
<context>
    <name>td::ui::GpuPicker</name>
    <message>
        <source>GPUs on %1</source>
        <translation>%1 上的 GPU</translation>
    </message>
    <message>
        <source>%1. A run would get the outlined ones; click to choose others.</source>
        <translation>%1。任务将使用带框的显卡，点击可另选。</translation>
    </message>
    <message>
        <source>%1. Click the ones to use.</source>
        <translation>%1。请点击要使用的显卡。</translation>
    </message>
</context>
<context>
    <name>td::ui::GpuTile</name>
    <message>
        <source>GPU %1: %2</source>
        <translation>GPU %1：%2</translation>
    </message>
    <message>
        <source>Load %1, memory %2</source>
        <translation>利用率 %1，显存 %2</translation>
    </message>
    <message>
        <source>Temperature %1, power %2</source>
        <translation>温度 %1，功耗 %2</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
</context>
<context>
    <name>td::ui::GroupView</name>
    <message>
        <source>Stop…</source>
        <translation>停止…</translation>
    </message>
    <message>
        <source>Fetch the best</source>
        <translation>取回最佳</translation>
    </message>
    <message>
        <source>Downloads the best checkpoint of the best run.</source>
        <translation>下载最佳任务的最佳检查点。</translation>
    </message>
    <message>
        <source>Add trials…</source>
        <translation>添加试验…</translation>
    </message>
    <message>
        <source>Export CSV…</source>
        <translation>导出 CSV…</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>its next trial is number %1 in the server&apos;s queue</source>
        <translation>下一个试验在服务器队列中排第 %1 位</translation>
    </message>
    <message>
        <source>You have no runs of this project.</source>
        <translation>你没有此项目的任务。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>The best is %1, with %2 %3.</source>
        <translation>最佳的是 %1，其 %2 为 %3。</translation>
    </message>
    <message>
        <source>That metric is a guess; choose another above.</source>
        <translation>该指标是推测的；可在上方另选。</translation>
    </message>
    <message>
        <source>No run has logged a loss or a score yet. A run&apos;s Curves tab says how to get some.</source>
        <translation>还没有任务记录损失或得分。任务的“曲线”标签页说明了如何记录。</translation>
    </message>
    <message>
        <source>No run has logged %1 yet.</source>
        <translation>还没有任务记录 %1。</translation>
    </message>
    <message>
        <source>Pause %1</source>
        <translation>暂停 %1</translation>
    </message>
    <message>
        <source>Resume %1</source>
        <translation>继续 %1</translation>
    </message>
    <message>
        <source>Stop %1</source>
        <translation>停止 %1</translation>
    </message>
    <message>
        <source>Stop %1?</source>
        <translation>停止 %1？</translation>
    </message>
    <message>
        <source>The trials that wait will not start. Those that run can go on, or be stopped with time to save.</source>
        <translation>等待中的试验将不再启动。运行中的试验可以继续，也可以留出保存时间后停止。</translation>
    </message>
    <message>
        <source>Stop all</source>
        <translation>全部停止</translation>
    </message>
    <message>
        <source>Only those that wait</source>
        <translation>仅等待中的</translation>
    </message>
    <message>
        <source>Add trials to %1</source>
        <translation>向 %1 添加试验</translation>
    </message>
    <message>
        <source>They get the same code, image and data, and go to the end of its queue.</source>
        <translation>它们使用相同的代码、镜像和数据，并排到其队列末尾。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Download from %1</source>
        <translation>从 %1 下载</translation>
    </message>
    <message>
        <source>Export the table</source>
        <translation>导出表格</translation>
    </message>
    <message>
        <source>Saved the table as %1.</source>
        <translation>表格已保存为 %1。</translation>
    </message>
</context>
<context>
    <name>td::ui::HostImporter</name>
    <message>
        <source>Import selected</source>
        <translation>导入所选</translation>
    </message>
    <message>
        <source>They stay linked to the file, with its jump hosts and keys.</source>
        <translation>它们会与该文件保持关联，沿用其中的跳板机和密钥。</translation>
    </message>
    <message>
        <source>Hosts in your ssh_config</source>
        <translation>ssh_config 中的主机</translation>
    </message>
</context>
<context>
    <name>td::ui::ImageTestView</name>
    <message>
        <source>Test %1 on %2</source>
        <translation>在 %2 上测试 %1</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
</context>
<context>
    <name>td::ui::ImagesPage</name>
    <message>
        <source>Images</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Run ships a project&apos;s image by itself. To ship or test one, select it.</source>
        <translation>运行时会自动传输项目的镜像。如需手动传输或测试，请选中镜像。</translation>
    </message>
    <message>
        <source>The images of all its users</source>
        <translation>该服务器上所有用户的镜像</translation>
    </message>
</context>
<context>
    <name>td::ui::ImagesView</name>
    <message>
        <source>Image</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>ID</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>创建时间</translation>
    </message>
    <message>
        <source>Test there</source>
        <translation>在目标上测试</translation>
    </message>
    <message>
        <source>Test on this server</source>
        <translation>在此服务器上测试</translation>
    </message>
    <message>
        <source>Ship</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>An image name, such as pytorch/pytorch:latest</source>
        <translation>镜像名，如 pytorch/pytorch:latest</translation>
    </message>
    <message>
        <source>Pull</source>
        <translation>拉取</translation>
    </message>
    <message>
        <source>Give the selected image this name</source>
        <translation>用此名称命名所选镜像</translation>
    </message>
    <message>
        <source>Runs a tiny GPU computation with the image&apos;s PyTorch, TensorFlow or MindSpore.</source>
        <translation>用镜像中的 PyTorch、TensorFlow 或 MindSpore 执行一次很小的 GPU 计算。</translation>
    </message>
    <message>
        <source>Load file…</source>
        <translation>从文件加载…</translation>
    </message>
    <message>
        <source>Save to file…</source>
        <translation>保存到文件…</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>查看详情</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>Test of %1 on %2</source>
        <translation>%1 在 %2 上的测试</translation>
    </message>
    <message>
        <source>Save %1</source>
        <translation>保存 %1</translation>
    </message>
    <message>
        <source>Saved %1 as %2, %3.</source>
        <translation>已把 %1 保存为 %2，大小 %3。</translation>
    </message>
    <message>
        <source>Save the image as a .tar or .tar.gz</source>
        <translation>把镜像保存为 .tar 或 .tar.gz</translation>
    </message>
    <message>
        <source>Choose a saved image on this computer</source>
        <translation>选择本机上的镜像文件</translation>
    </message>
    <message>
        <source>Clear old images</source>
        <translation>清理旧镜像</translation>
    </message>
    <message>
        <source>Old images removed: %1.</source>
        <translation>已删除的旧镜像：%1。</translation>
    </message>
    <message>
        <source>Clear the shipping cache</source>
        <translation>清空传输缓存</translation>
    </message>
    <message>
        <source>The shipping cache on %1 is empty.</source>
        <translation>%1 上的传输缓存已清空。</translation>
    </message>
    <message>
        <source>Pull %1</source>
        <translation>拉取 %1</translation>
    </message>
    <message>
        <source>Pulled %1.</source>
        <translation>已拉取 %1。</translation>
    </message>
    <message>
        <source>Name %1</source>
        <translation>命名 %1</translation>
    </message>
    <message>
        <source>There already is an image %1.</source>
        <translation>镜像 %1 已存在。</translation>
    </message>
    <message>
        <source>Choose another name, or remove that one first.</source>
        <translation>请换一个名称，或先删除该镜像。</translation>
    </message>
    <message>
        <source>%1 is now also called %2.</source>
        <translation>已为 %1 添加名称 %2。</translation>
    </message>
    <message>
        <source>The image %1 goes for everyone there, with those of its layers that no other image uses: %2 at most.</source>
        <translation>镜像 %1 将被删除，该机器的所有用户都无法再使用。未被其他镜像使用的层也会一并删除，最多 %2。</translation>
    </message>
    <message>
        <source>Only this name goes. The image stays as %1.</source>
        <translation>只删除这个名称。镜像仍以 %1 保留。</translation>
    </message>
    <message>
        <source>Remove %1 from %2?</source>
        <translation>从 %2 删除 %1？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>Removed %1.</source>
        <translation>已删除 %1。</translation>
    </message>
</context>
<context>
    <name>td::ui::ImportCard</name>
    <message>
        <source>Fill in the form</source>
        <translation>填入表单</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>The form is filled in</source>
        <translation>表单已填好</translation>
    </message>
    <message>
        <source>Every part of the command has its place.</source>
        <translation>命令的每一部分都已填入。</translation>
    </message>
    <message>
        <source>The text to import</source>
        <translation>要导入的文本</translation>
    </message>
    <message>
        <source>Paste a docker run command, a compose service or an sbatch script</source>
        <translation>粘贴 docker run 命令、compose 服务或 sbatch 脚本</translation>
    </message>
</context>
<context>
    <name>td::ui::JobForm</name>
    <message>
        <source>The cluster&apos;s default</source>
        <translation>集群的默认值</translation>
    </message>
    <message>
        <source>Your default</source>
        <translation>你的默认值</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>For sbatch, such as --constraint=ib</source>
        <translation>传给 sbatch，例如 --constraint=ib</translation>
    </message>
    <message>
        <source>Each node gets the project&apos;s number of GPUs. Several need the launcher torchrun.</source>
        <translation>每个节点都获得项目所设数量的 GPU。多节点需要 torchrun 启动器。</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU 类型</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>More options</source>
        <translation>其他选项</translation>
    </message>
</context>
<context>
    <name>td::ui::JupyterTab</name>
    <message>
        <source>Starting JupyterLab…</source>
        <translation>正在启动 JupyterLab…</translation>
    </message>
    <message>
        <source>Notebooks that you save there come back to the project&apos;s folder.</source>
        <translation>在那里保存的笔记本会传回项目目录。</translation>
    </message>
    <message>
        <source>JupyterLab is not running</source>
        <translation>JupyterLab 未在运行</translation>
    </message>
    <message>
        <source>JupyterLab is not here yet</source>
        <translation>还没有 JupyterLab</translation>
    </message>
    <message>
        <source>It opens as soon as it has been added.</source>
        <translation>添加完成后会立即打开。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Notebooks that you save there do not come back to this computer. They are among Live&apos;s results when it has ended.</source>
        <translation>在那里保存的笔记本不会传回本机。Live 结束后，它们会在其结果中。</translation>
    </message>
</context>
<context>
    <name>td::ui::KeepBar</name>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>As they appear</source>
        <translation>生成后立即</translation>
    </message>
    <message>
        <source>At the end</source>
        <translation>结束时</translation>
    </message>
    <message>
        <source>All checkpoints, or such as: best.pt, *.csv</source>
        <translation>默认为全部检查点，也可填：best.pt, *.csv</translation>
    </message>
    <message>
        <source>For this project&apos;s later runs too</source>
        <translation>也用于该项目以后的任务</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Keep a copy here</source>
        <translation>在本机保留副本</translation>
    </message>
    <message>
        <source>The files to keep a copy of</source>
        <translation>要保留副本的文件</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Download into a folder</source>
        <translation>下载到目录</translation>
    </message>
    <message>
        <source>Downloads go to %1</source>
        <translation>下载位置：%1</translation>
    </message>
    <message>
        <source>Only some checkpoints</source>
        <translation>只保留部分检查点</translation>
    </message>
    <message>
        <source>Copies that came by themselves are removed here once better ones have come.</source>
        <translation>更好的副本到达后，自动下载的旧副本会从本机删除。</translation>
    </message>
    <message>
        <source>Left on the server: %1</source>
        <translation>留在服务器上的：%1</translation>
    </message>
</context>
<context>
    <name>td::ui::LaunchOptions</name>
    <message>
        <source>The run waits on the server, so you can switch this computer off.</source>
        <translation>任务在服务器上等待，本机可以关机。</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Checks and builds, and shows what Run would ask of the server.</source>
        <translation>检查并构建，然后显示“运行”会让服务器执行的内容。</translation>
    </message>
    <message>
        <source>Start when GPUs are free</source>
        <translation>GPU 空闲时启动</translation>
    </message>
    <message>
        <source>Train together with %1</source>
        <translation>与 %1 一起训练</translation>
    </message>
    <message>
        <source>On %1 servers</source>
        <translation>共 %1 台服务器</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
</context>
<context>
    <name>td::ui::LaunchPanel</name>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Run on</source>
        <translation>运行于</translation>
    </message>
    <message>
        <source>There is no saved server “%1”.</source>
        <translation>没有名为“%1”的已保存服务器。</translation>
    </message>
    <message>
        <source>Choose one above, or add it on the Servers page.</source>
        <translation>请在上方选择，或在“服务器”页添加。</translation>
    </message>
    <message>
        <source>Trust the project %1?</source>
        <translation>信任项目 %1？</translation>
    </message>
    <message>
        <source>Its settings ask for the following. You will be asked again if that changes.</source>
        <translation>它的设置要求以下权限。如有变化，会再次询问。</translation>
    </message>
    <message>
        <source>Trust</source>
        <translation>信任</translation>
    </message>
    <message>
        <source>Trust and run</source>
        <translation>信任并运行</translation>
    </message>
    <message>
        <source>Run anyway</source>
        <translation>仍然运行</translation>
    </message>
    <message>
        <source>%1 did not launch.</source>
        <translation>%1 未能启动。</translation>
    </message>
    <message>
        <source>Just one run</source>
        <translation>只运行一次</translation>
    </message>
    <message>
        <source>The most trials at once</source>
        <translation>同时运行的试验数上限</translation>
    </message>
    <message>
        <source>All that fit at once</source>
        <translation>尽可能多地同时运行</translation>
    </message>
    <message>
        <source>at once</source>
        <translation>个同时运行</translation>
    </message>
    <message>
        <source>The most trials that run at a time on a server. Without GPUs, it is one unless you say otherwise.</source>
        <translation>一台服务器上同时运行的试验数上限。不使用 GPU 时，除非另行指定，否则为一个。</translation>
    </message>
    <message>
        <source>Runs the command once, with each parameter&apos;s own value.</source>
        <translation>使用各参数自身的值运行一次命令。</translation>
    </message>
    <message>
        <source>Run %1 trials</source>
        <translation>运行 %1 个试验</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>Live</translation>
    </message>
    <message>
        <source>Try and debug on the server&apos;s GPUs, in a folder that follows your edits.</source>
        <translation>在服务器的 GPU 上试运行和调试，目录会跟随你的修改。</translation>
    </message>
</context>
<context>
    <name>td::ui::LaunchProgress</name>
    <message>
        <source>Launched. The run is on the Runs page.</source>
        <translation>已启动。可在“任务”页查看。</translation>
    </message>
    <message>
        <source>The launch failed.</source>
        <translation>启动失败。</translation>
    </message>
    <message>
        <source>Nothing was sent. Put right what the warning names, or run anyway.</source>
        <translation>未发送任何内容。请解决警告中的问题，或选择仍然运行。</translation>
    </message>
    <message>
        <source>Cancelled. Nothing is left running.</source>
        <translation>已取消，没有遗留任何运行中的内容。</translation>
    </message>
    <message>
        <source>Run will make the container with this command. Nothing has been sent.</source>
        <translation>“运行”将用此命令创建容器。目前未发送任何内容。</translation>
    </message>
    <message>
        <source>Show commands</source>
        <translation>显示命令</translation>
    </message>
    <message>
        <source>Press Run. Each step is told here.</source>
        <translation>点击“运行”。每个步骤都会显示在这里。</translation>
    </message>
    <message>
        <source>What the build prints shows up here.</source>
        <translation>构建的输出会显示在这里。</translation>
    </message>
    <message>
        <source>This run has none.</source>
        <translation>此任务没有仪表盘。</translation>
    </message>
    <message>
        <source>It was not started. Training is not affected.</source>
        <translation>未能启动。训练不受影响。</translation>
    </message>
    <message>
        <source>Rebuild and run</source>
        <translation>重新构建并运行</translation>
    </message>
    <message>
        <source>Builds the image although none of its inputs has changed.</source>
        <translation>即使输入都没有变化也构建镜像。</translation>
    </message>
    <message>
        <source>Run will start this script. Nothing has been sent.</source>
        <translation>“运行”将启动此脚本。目前尚未发送任何内容。</translation>
    </message>
</context>
<context>
    <name>td::ui::LinkOpener</name>
    <message>
        <source>Link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>Open a shared link</source>
        <translation>打开分享链接</translation>
    </message>
    <message>
        <source>Paste the link that Share gave your teammate.</source>
        <translation>请粘贴队友通过“分享”得到的链接。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>%1, which you know as %2</source>
        <translation>%1，即你的 %2</translation>
    </message>
    <message>
        <source>By way of</source>
        <translation>途经</translation>
    </message>
    <message>
        <source>Port there</source>
        <translation>远端端口</translation>
    </message>
    <message>
        <source>The same as on this computer</source>
        <translation>与本机相同</translation>
    </message>
    <message>
        <source>Your user name</source>
        <translation>你的用户名</translation>
    </message>
    <message>
        <source>Traindock will log in there as you and show the run&apos;s dashboard.</source>
        <translation>Traindock 将以你的身份登录该服务器，并显示任务的仪表盘。</translation>
    </message>
    <message>
        <source>You have not used this server before. Go on only if you know it: Traindock will log in there as you, and may ask for your password.</source>
        <translation>你从未用过这台服务器。请确认你了解它再继续：Traindock 将以你的身份登录，并可能询问你的密码。</translation>
    </message>
    <message>
        <source>Watch this run?</source>
        <translation>查看此任务？</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
</context>
<context>
    <name>td::ui::LinkView</name>
    <message>
        <source>%1  ·  shared with you, read-only</source>
        <translation>%1  ·  他人分享，只读</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Dashboard</source>
        <translation>仪表盘</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>td::ui::LiveNotices</name>
    <message>
        <source>This window does not keep this Live in step with a folder.</source>
        <translation>此窗口没有让这个 Live 与任何目录保持同步。</translation>
    </message>
    <message>
        <source>It was started elsewhere, or its project is not on this computer. If it is, open the project and press Live.</source>
        <translation>它是在别处启动的，或其项目不在本机。如果在本机，请打开项目并点击 Live。</translation>
    </message>
    <message>
        <source>Live is idle. At %1 it ends and gives its GPUs back.</source>
        <translation>Live 处于空闲。它将在 %1 结束并释放 GPU。</translation>
    </message>
    <message>
        <source>Its terminals and kernels end with it. The idle time is in the preferences.</source>
        <translation>其终端和内核会一同结束。空闲时限可在偏好设置中更改。</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>继续保留</translation>
    </message>
    <message>
        <source>Your edits do not reach Live. %1</source>
        <translation>你的修改无法到达 Live。%1</translation>
    </message>
    <message>
        <source>Send now</source>
        <translation>立即发送</translation>
    </message>
    <message>
        <source>The details list all %1 such files.</source>
        <translation>详情中列出了全部 %1 个这样的文件。</translation>
    </message>
    <message>
        <source>Look for %1</source>
        <translation>查找 %1</translation>
    </message>
    <message>
        <source>The environment has no %1. It can be installed into this Live alone, which leaves the environment as it is.</source>
        <translation>环境中没有 %1。可以只把它安装到这个 Live 中，环境保持不变。</translation>
    </message>
    <message>
        <source>The image has no %1. It can be added in a layer of its own, which leaves the image and your runs as they are.</source>
        <translation>镜像中没有 %1。可以把它加在单独的一层中，镜像和你的任务都保持不变。</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加 %1</translation>
    </message>
</context>
<context>
    <name>td::ui::LivePage</name>
    <message>
        <source>Live</source>
        <translation>Live</translation>
    </message>
    <message>
        <source>Go to projects</source>
        <translation>前往项目</translation>
    </message>
    <message>
        <source>No Live is open</source>
        <translation>没有打开的 Live</translation>
    </message>
    <message>
        <source>Press Live on a project&apos;s page, or Debug this on a run that has failed.</source>
        <translation>在项目页点击 Live，或在失败的任务上点击“调试此任务”。</translation>
    </message>
</context>
<context>
    <name>td::ui::LiveView</name>
    <message>
        <source>Live</source>
        <translation>Live</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>连接中</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Start a run</source>
        <translation>启动任务</translation>
    </message>
    <message>
        <source>Jupyter in the browser</source>
        <translation>在浏览器中打开 Jupyter</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Launches the command as a real run, with the code as it is on this computer (Ctrl+F5).</source>
        <translation>用本机当前的代码，把命令作为正式任务启动（Ctrl+F5）。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Shell</source>
        <translation>Shell</translation>
    </message>
    <message>
        <source>Jupyter</source>
        <translation>Jupyter</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>debugs %1</source>
        <translation>调试 %1</translation>
    </message>
    <message>
        <source>its log says why it has failed</source>
        <translation>失败原因见其日志</translation>
    </message>
    <message>
        <source>it was idle, and has left these files</source>
        <translation>因空闲而结束，留下了这些文件</translation>
    </message>
    <message>
        <source>it has left these files</source>
        <translation>留下了这些文件</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>无 GPU</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>its programs go on: %1</source>
        <translation>其程序仍在继续：%1</translation>
    </message>
    <message>
        <source>starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>files follow another window or command</source>
        <translation>文件正跟随另一个窗口或命令</translation>
    </message>
    <message>
        <source>sending files…</source>
        <translation>正在发送文件…</translation>
    </message>
    <message>
        <source>files in step, with a delay as not all folders can be watched</source>
        <translation>文件已同步，但因无法监视全部目录而有延迟</translation>
    </message>
    <message>
        <source>files in step</source>
        <translation>文件已同步</translation>
    </message>
    <message>
        <source>%1 came back</source>
        <translation>%1 已传回</translation>
    </message>
    <message>
        <source>ends after %1 idle minutes</source>
        <translation>空闲 %1 分钟后结束</translation>
    </message>
    <message>
        <source>%1 runs as soon as it has GPUs. If it needs those of this Live, end this.</source>
        <translation>%1 会在获得 GPU 后立即运行。如果它需要这个 Live 的 GPU，请结束 Live。</translation>
    </message>
    <message>
        <source>%1 has started.</source>
        <translation>%1 已启动。</translation>
    </message>
    <message>
        <source>Show %1</source>
        <translation>显示 %1</translation>
    </message>
    <message>
        <source>End %1?</source>
        <translation>结束 %1？</translation>
    </message>
    <message>
        <source>Its programs and kernels end, and what a notebook has not saved is lost. Saved source files come back first, and results are kept.</source>
        <translation>其程序和内核会结束，笔记本中未保存的内容会丢失。已保存的源文件会先传回，结果会保留。</translation>
    </message>
    <message>
        <source>End %1</source>
        <translation>结束 %1</translation>
    </message>
    <message>
        <source>Its programs and kernels end, and what a notebook has not saved is lost. No files come back to this computer. Saved ones are kept among its results.</source>
        <translation>其中的程序和内核会结束，笔记本中未保存的内容会丢失。不会有文件传回本机。已保存的文件会保留在其结果中。</translation>
    </message>
</context>
<context>
    <name>td::ui::LogTab</name>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Save the whole log</source>
        <translation>保存完整日志</translation>
    </message>
    <message>
        <source>Waiting for output…</source>
        <translation>正在等待输出…</translation>
    </message>
    <message>
        <source>The run printed nothing.</source>
        <translation>任务没有打印任何内容。</translation>
    </message>
    <message>
        <source>Saved the log as %1.</source>
        <translation>日志已保存为 %1。</translation>
    </message>
    <message>
        <source>Save the log of %1</source>
        <translation>保存 %1 的日志</translation>
    </message>
    <message>
        <source>Python stacks</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>Shows where each of the run&apos;s processes is, without stopping it.</source>
        <translation>显示任务的每个进程运行到何处，而不停止它。</translation>
    </message>
</context>
<context>
    <name>td::ui::LogView</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>td::ui::LossNotice</name>
    <message>
        <source>Looking for files that exist nowhere else…</source>
        <translation>正在查找别处没有的文件…</translation>
    </message>
    <message>
        <source>There is no output that this computer lacks.</source>
        <translation>本机已有全部输出。</translation>
    </message>
</context>
<context>
    <name>td::ui::MainWindow</name>
    <message>
        <source>Traindock</source>
        <translation>Traindock</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open a project…</source>
        <translation>打开项目(&amp;O)…</translation>
    </message>
    <message>
        <source>Try the &amp;example</source>
        <translation>试用示例(&amp;E)</translation>
    </message>
    <message>
        <source>Open a shared &amp;link…</source>
        <translation>打开分享链接(&amp;L)…</translation>
    </message>
    <message>
        <source>Add a &amp;server…</source>
        <translation>添加服务器(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Preferences…</source>
        <translation>偏好设置(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Run the chosen project</source>
        <translation>运行所选项目(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Find a run</source>
        <translation>查找任务(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>About &amp;Qt</source>
        <translation>关于 Qt(&amp;Q)</translation>
    </message>
    <message>
        <source>Quit during a transfer?</source>
        <translation>传输尚未完成，仍要退出吗？</translation>
    </message>
    <message>
        <source>What is under way stops, and takes up from there when you start it again. Runs on servers go on.</source>
        <translation>进行中的传输会停止，再次开始时将从断点继续。服务器上的任务不受影响。</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Copy &amp;diagnostics</source>
        <translation>复制诊断信息(&amp;D)</translation>
    </message>
    <message>
        <source>The diagnostics are copied. They name your servers and runs, and hold no passwords.</source>
        <translation>已复制诊断信息。其中含有你的服务器和任务的名称，不含密码。</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>Live</translation>
    </message>
    <message>
        <source>Complete traindock.yaml in &amp;VS Code</source>
        <translation>在 VS Code 中补全 traindock.yaml(&amp;V)</translation>
    </message>
    <message>
        <source>A setting is copied. Paste it into VS Code&apos;s settings.json, and its YAML extension will complete and check every traindock.yaml.</source>
        <translation>已复制一项设置。将它粘贴到 VS Code 的 settings.json 中，其 YAML 扩展就会补全并检查每个 traindock.yaml。</translation>
    </message>
</context>
<context>
    <name>td::ui::MoreSettings</name>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>From Hugging Face, for a server with no internet</source>
        <translation>来自 Hugging Face，供不能联网的服务器使用</translation>
    </message>
    <message>
        <source>Here, if this computer can</source>
        <translation>本机（如果可以）</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>The server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>More files, such as csrc/**</source>
        <translation>更多文件，例如 csrc/**</translation>
    </message>
    <message>
        <source>The last</source>
        <translation>最后一个</translation>
    </message>
    <message>
        <source>MindInsight</source>
        <translation>MindInsight</translation>
    </message>
    <message>
        <source>Choose the dataset</source>
        <translation>选择数据集</translation>
    </message>
    <message>
        <source>Datasets</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>With a snapshot, all that the code writes in its folder</source>
        <translation>使用快照时，为代码在其目录中写入的所有内容</translation>
    </message>
    <message>
        <source>Data and results</source>
        <translation>数据与结果</translation>
    </message>
    <message>
        <source>TensorBoard</source>
        <translation>TensorBoard</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Dashboard</source>
        <translation>仪表盘</translation>
    </message>
    <message>
        <source>Snapshot of</source>
        <translation>目录快照</translation>
    </message>
    <message>
        <source>In the image</source>
        <translation>在镜像中</translation>
    </message>
    <message>
        <source>With a snapshot, an edit needs no new image, and each run remembers its code.</source>
        <translation>使用快照时，修改代码无需新镜像，每个任务都会记住自己的代码。</translation>
    </message>
    <message>
        <source>The folder of the code</source>
        <translation>代码所在的目录</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Build folder</source>
        <translation>从目录构建</translation>
    </message>
    <message>
        <source>Use image</source>
        <translation>使用镜像</translation>
    </message>
    <message>
        <source>NAME=value</source>
        <translation>NAME=value</translation>
    </message>
    <message>
        <source>The folder to build, or the image to use</source>
        <translation>要构建的目录，或要使用的镜像</translation>
    </message>
    <message>
        <source>Dockerfile</source>
        <translation>Dockerfile</translation>
    </message>
    <message>
        <source>Build arguments</source>
        <translation>构建参数</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Code and image</source>
        <translation>代码和镜像</translation>
    </message>
    <message>
        <source>Project name</source>
        <translation>项目名称</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Run as</source>
        <translation>运行身份</translation>
    </message>
    <message>
        <source>My account</source>
        <translation>我的账户</translation>
    </message>
    <message>
        <source>root</source>
        <translation>root</translation>
    </message>
    <message>
        <source>Dataset cache</source>
        <translation>数据集缓存</translation>
    </message>
    <message>
        <source>MindSpore&apos;s cache server</source>
        <translation>MindSpore 缓存服务器</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Launcher</source>
        <translation>启动器</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>%1, more with many GPUs</source>
        <translation>%1，GPU 多时自动增加</translation>
    </message>
    <message>
        <source>Time to save</source>
        <translation>保存宽限期</translation>
    </message>
    <message>
        <source>%1s after Stop</source>
        <translation>停止后 %1s</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>To resume</source>
        <translation>续训命令</translation>
    </message>
    <message>
        <source>The command, and --resume %1</source>
        <translation>原命令加上 --resume %1</translation>
    </message>
    <message>
        <source>To evaluate</source>
        <translation>评估命令</translation>
    </message>
    <message>
        <source>Such as python val.py --weights %1</source>
        <translation>如 python val.py --weights %1</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Memory limit</source>
        <translation>内存上限</translation>
    </message>
    <message>
        <source>CPU cores</source>
        <translation>CPU 核数</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Log limit</source>
        <translation>日志上限</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时间限制</translation>
    </message>
    <message>
        <source>None, or such as 8h</source>
        <translation>不限，或例如 8h</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>After a crash that is no bug</source>
        <translation>用于并非代码错误的崩溃</translation>
    </message>
    <message>
        <source>IPC</source>
        <translation>IPC</translation>
    </message>
    <message>
        <source>Private</source>
        <translation>独立</translation>
    </message>
    <message>
        <source>The server&apos;s (host)</source>
        <translation>与服务器共用（host）</translation>
    </message>
    <message>
        <source>Working folder</source>
        <translation>工作目录</translation>
    </message>
    <message>
        <source>The image&apos;s</source>
        <translation>沿用镜像设置</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Ports</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>To forward here, such as 8888</source>
        <translation>转发到本机，如 8888</translation>
    </message>
    <message>
        <source>Secrets</source>
        <translation>机密变量</translation>
    </message>
    <message>
        <source>Names only, such as HF_TOKEN</source>
        <translation>只填名称，如 HF_TOKEN</translation>
    </message>
    <message>
        <source>Build on</source>
        <translation>构建位置</translation>
    </message>
    <message>
        <source>Rebuild for</source>
        <translation>触发重建</translation>
    </message>
    <message>
        <source>Stage to build</source>
        <translation>构建阶段</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>准备命令</translation>
    </message>
    <message>
        <source>Only where a server&apos;s own environment is used, such as pip install -r requirements.txt</source>
        <translation>仅在使用服务器自带环境时执行，例如 pip install -r requirements.txt</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>下载项</translation>
    </message>
    <message>
        <source>URL PATH, one on each line. A PATH that ends in / unpacks an archive.</source>
        <translation>每行一个“URL 路径”。路径以 / 结尾时会解压归档。</translation>
    </message>
    <message>
        <source>More mounts</source>
        <translation>其他挂载</translation>
    </message>
    <message>
        <source>Extra arguments</source>
        <translation>额外参数</translation>
    </message>
    <message>
        <source>For docker, such as --cap-add SYS_PTRACE</source>
        <translation>传给 docker，如 --cap-add SYS_PTRACE</translation>
    </message>
</context>
<context>
    <name>td::ui::MountEditor</name>
    <message>
        <source>Add a dataset</source>
        <translation>添加数据集</translation>
    </message>
    <message>
        <source>Add a folder or volume</source>
        <translation>添加目录或数据卷</translation>
    </message>
    <message>
        <source>On the server</source>
        <translation>在服务器上</translation>
    </message>
    <message>
        <source>Upload from here</source>
        <translation>从本机上传</translation>
    </message>
    <message>
        <source>Named volume</source>
        <translation>命名数据卷</translation>
    </message>
    <message>
        <source>Its folder</source>
        <translation>所在目录</translation>
    </message>
    <message>
        <source>Its folder or name</source>
        <translation>目录或名称</translation>
    </message>
    <message>
        <source>Folder in the container</source>
        <translation>容器内的目录</translation>
    </message>
    <message>
        <source>Writable</source>
        <translation>可写</translation>
    </message>
    <message>
        <source>Remove this row</source>
        <translation>删除此行</translation>
    </message>
    <message>
        <source>as</source>
        <translation>挂载到</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
</context>
<context>
    <name>td::ui::Notifier</name>
    <message>
        <source>Show Traindock</source>
        <translation>显示 Traindock</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>A checkpoint of %1 has arrived</source>
        <translation>已收到 %1 的一个检查点</translation>
    </message>
    <message>
        <source>Traindock: %1 running</source>
        <translation>Traindock：%1 个任务运行中</translation>
    </message>
    <message>
        <source>%1 has finished</source>
        <translation>%1 已完成</translation>
    </message>
    <message>
        <source>It took %1 on %2.</source>
        <translation>在 %2 上用时 %1。</translation>
    </message>
    <message>
        <source>%1 has failed</source>
        <translation>%1 已失败</translation>
    </message>
    <message>
        <source>Its exit code is %1.</source>
        <translation>退出码为 %1。</translation>
    </message>
    <message>
        <source>The disk on %1 is filling up</source>
        <translation>%1 的磁盘快满了</translation>
    </message>
    <message>
        <source>Only %1 is free for %2. The server&apos;s Storage tab shows what can go.</source>
        <translation>%2 只剩 %1 可用。服务器的“存储”标签页会显示可以删除的内容。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Show %1</source>
        <translation>显示 %1</translation>
    </message>
    <message>
        <source>%1 has paused</source>
        <translation>%1 已暂停</translation>
    </message>
    <message>
        <source>%1 has ended</source>
        <translation>%1 已结束</translation>
    </message>
    <message>
        <source>%1 of its %2 trials have finished.</source>
        <translation>%2 个试验中有 %1 个已完成。</translation>
    </message>
</context>
<context>
    <name>td::ui::OutputsTable</name>
    <message>
        <source>Evaluation</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>td::ui::OverviewTab</name>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Press “Test connection” to log in.</source>
        <translation>点击“测试连接”以登录。</translation>
    </message>
    <message>
        <source>Make and install a key</source>
        <translation>生成并安装密钥</translation>
    </message>
    <message>
        <source>Makes ~/.ssh/traindock_ed25519, with no passphrase, and adds it to your authorized_keys on the server.</source>
        <translation>生成不带口令的 ~/.ssh/traindock_ed25519，并添加到你在服务器上的 authorized_keys。</translation>
    </message>
    <message>
        <source>Forget passwords</source>
        <translation>清除密码</translation>
    </message>
    <message>
        <source>Install a key on %1</source>
        <translation>在 %1 上安装密钥</translation>
    </message>
    <message>
        <source>Forgotten, by the keychain too. The next login will ask.</source>
        <translation>已清除，包括密钥环中的记录。下次登录时会重新询问。</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>It cannot run images, but it can run code with its own Python.</source>
        <translation>它无法运行镜像，但可以用自带的 Python 运行代码。</translation>
    </message>
    <message>
        <source>Use its own environment</source>
        <translation>使用自带环境</translation>
    </message>
    <message>
        <source>Its data disk has more room for runs than your home.</source>
        <translation>它的数据盘比你的主目录有更多空间存放任务。</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
</context>
<context>
    <name>td::ui::PlatformBar</name>
    <message>
        <source>Job options…</source>
        <translation>作业选项…</translation>
    </message>
    <message>
        <source>It runs as a Slurm job, with the cluster&apos;s defaults.</source>
        <translation>将作为 Slurm 作业运行，使用集群的默认设置。</translation>
    </message>
    <message>
        <source>It runs as a Slurm job: %1.</source>
        <translation>将作为 Slurm 作业运行：%1。</translation>
    </message>
</context>
<context>
    <name>td::ui::Plot</name>
    <message>
        <source>Zoom out</source>
        <translation>还原缩放</translation>
    </message>
    <message>
        <source>Save as a picture…</source>
        <translation>保存为图片…</translation>
    </message>
    <message>
        <source>Save the plot</source>
        <translation>保存图表</translation>
    </message>
    <message>
        <source>Cannot write %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>Choose another folder, and a name that ends in .png.</source>
        <translation>请选择其他目录，并使用以 .png 结尾的名称。</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
</context>
<context>
    <name>td::ui::PortLinks</name>
    <message>
        <source>Port %1 at %2</source>
        <translation>端口 %1：%2</translation>
    </message>
</context>
<context>
    <name>td::ui::ProjectEditor</name>
    <message>
        <source>Open in editor</source>
        <translation>在编辑器中打开</translation>
    </message>
    <message>
        <source>This folder has no traindock.yaml yet.</source>
        <translation>该目录还没有 traindock.yaml。</translation>
    </message>
    <message>
        <source>Check the settings that Traindock proposes, and try again.</source>
        <translation>请核对 Traindock 建议的设置后重试。</translation>
    </message>
    <message>
        <source>The form comes back once the file can be read.</source>
        <translation>文件可以读取后，表单会重新显示。</translation>
    </message>
    <message>
        <source>Your first change, or Run, creates traindock.yaml in this folder.</source>
        <translation>首次修改或点击“运行”时，会在该目录创建 traindock.yaml。</translation>
    </message>
    <message>
        <source>Changes are saved to traindock.yaml as you make them.</source>
        <translation>修改会即时保存到 traindock.yaml。</translation>
    </message>
    <message>
        <source>Not saved.</source>
        <translation>未保存。</translation>
    </message>
    <message>
        <source>The Dockerfile for %1 is written, and .dockerignore leaves out the datasets and the outputs.</source>
        <translation>已生成 %1 的 Dockerfile，.dockerignore 已排除数据集和输出。</translation>
    </message>
    <message>
        <source>Open Dockerfile</source>
        <translation>打开 Dockerfile</translation>
    </message>
    <message>
        <source>What goes</source>
        <translation>上传内容</translation>
    </message>
    <message>
        <source>Shows what the snapshot of the code takes, with sizes.</source>
        <translation>显示代码快照包含的内容及大小。</translation>
    </message>
    <message>
        <source>Each edit now builds and ships a new image. With snapshots of the code, a run starts sooner and remembers what ran.</source>
        <translation>目前每次修改都要构建并传输新镜像。使用代码快照后，任务启动更快，还会记住运行的是哪份代码。</translation>
    </message>
    <message>
        <source>Use snapshots</source>
        <translation>使用快照</translation>
    </message>
    <message>
        <source>Paste a command</source>
        <translation>粘贴命令</translation>
    </message>
    <message>
        <source>Fills in the form from a docker run command, a compose service or an sbatch script.</source>
        <translation>根据 docker run 命令、compose 服务或 sbatch 脚本填写表单。</translation>
    </message>
</context>
<context>
    <name>td::ui::ProjectForm</name>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>The image&apos;s own command</source>
        <translation>镜像自带的命令</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>This many</source>
        <translation>按数量</translation>
    </message>
    <message>
        <source>These</source>
        <translation>按编号</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫参</translation>
    </message>
    <message>
        <source>Tries several values for options of the command.</source>
        <translation>为命令的选项尝试多个值。</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>A metric, such as val/acc. Without one, Traindock guesses.</source>
        <translation>指标，例如 val/acc。不填则由 Traindock 推测。</translation>
    </message>
    <message>
        <source>Best is</source>
        <translation>最佳为</translation>
    </message>
    <message>
        <source>The metric that tells which run is best</source>
        <translation>用于判断哪个任务最好的指标</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>更多设置</translation>
    </message>
    <message>
        <source>Datasets, the image, variables and more</source>
        <translation>数据集、镜像、环境变量等</translation>
    </message>
    <message>
        <source>This project sets: %1</source>
        <translation>此项目已设置：%1</translation>
    </message>
    <message>
        <source>How many GPUs, or which</source>
        <translation>GPU 的数量或编号</translation>
    </message>
</context>
<context>
    <name>td::ui::ProjectView</name>
    <message>
        <source>Take this project off the list; its files stay</source>
        <translation>从列表中移除该项目，文件会保留</translation>
    </message>
</context>
<context>
    <name>td::ui::ProjectsPage</name>
    <message>
        <source>Open a project</source>
        <translation>打开项目</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开目录…</translation>
    </message>
    <message>
        <source>Try the example</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Open a project folder</source>
        <translation>打开项目目录</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>Train on your server with one button</source>
        <translation>一键在你的服务器上训练</translation>
    </message>
    <message>
        <source>Traindock builds your project&apos;s image, ships it over SSH, starts it on the GPUs you choose and shows TensorBoard here. Nothing is installed on the server.</source>
        <translation>Traindock 会构建项目的镜像，通过 SSH 传输，在你选择的 GPU 上启动，并在这里显示 TensorBoard。服务器上无需安装任何东西。</translation>
    </message>
    <message>
        <source>Launching</source>
        <translation>启动中</translation>
    </message>
</context>
<context>
    <name>td::ui::ProposalCard</name>
    <message>
        <source>Accept</source>
        <translation>采用</translation>
    </message>
    <message>
        <source>Writes these settings to traindock.yaml.</source>
        <translation>把这些设置写入 traindock.yaml。</translation>
    </message>
    <message>
        <source>Proposed from what is in this folder</source>
        <translation>根据目录内容给出的建议</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Image from</source>
        <translation>镜像来源</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>必填</translation>
    </message>
</context>
<context>
    <name>td::ui::RescueNotice</name>
    <message>
        <source>Copy to outputs</source>
        <translation>复制到输出</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Copies them on the server. The Files tab then downloads them.</source>
        <translation>在服务器上复制，之后可在“文件”标签页下载。</translation>
    </message>
    <message>
        <source>Not checked for files outside the outputs folder</source>
        <translation>未检查输出目录之外的文件</translation>
    </message>
    <message>
        <source>Cannot check for files outside the outputs folder</source>
        <translation>无法检查输出目录之外的文件</translation>
    </message>
    <message>
        <source>Looking for files outside the outputs folder…</source>
        <translation>正在查找输出目录之外的文件…</translation>
    </message>
    <message>
        <source>New files in the container that were not looked at: %1.</source>
        <translation>容器中未检查的新文件：%1。</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Rescue from %1</source>
        <translation>从 %1 找回文件</translation>
    </message>
    <message>
        <source>Copying to the outputs…</source>
        <translation>正在复制到输出…</translation>
    </message>
    <message>
        <source>Saved outside the outputs folder, only on %1</source>
        <translation>保存在输出文件夹之外，仅存在于 %1 上</translation>
    </message>
    <message>
        <source>Saved outside the outputs folder, only on the server</source>
        <translation>保存在输出文件夹之外，仅存在于服务器上</translation>
    </message>
</context>
<context>
    <name>td::ui::ResourcesTab</name>
    <message>
        <source>GPU load</source>
        <translation>GPU 利用率</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>CPU cores in use</source>
        <translation>已用 CPU 核数</translation>
    </message>
    <message>
        <source>Free disk space</source>
        <translation>磁盘剩余空间</translation>
    </message>
    <message>
        <source>No readings</source>
        <translation>暂无数据</translation>
    </message>
    <message>
        <source>Taking the first reading…</source>
        <translation>正在首次采集…</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>Memory, limit %1</source>
        <translation>内存，上限 %1</translation>
    </message>
    <message>
        <source>Memory, of the server&apos;s %1</source>
        <translation>内存，服务器共 %1</translation>
    </message>
    <message>
        <source>Shared memory, of %1</source>
        <translation>共享内存，共 %1</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>They are taken from the moment that the command begins.</source>
        <translation>读数从命令开始运行时起采集。</translation>
    </message>
    <message>
        <source>Container</source>
        <translation>容器</translation>
    </message>
</context>
<context>
    <name>td::ui::RetentionEditor</name>
    <message>
        <source>and no other</source>
        <translation>不保留其他</translation>
    </message>
    <message>
        <source>and that with the lowest</source>
        <translation>以及此曲线最低的</translation>
    </message>
    <message>
        <source>and that with the highest</source>
        <translation>以及此曲线最高的</translation>
    </message>
    <message>
        <source>How many of the newest checkpoints</source>
        <translation>保留最新的多少个检查点</translation>
    </message>
    <message>
        <source>Which checkpoint is the best</source>
        <translation>哪个检查点最佳</translation>
    </message>
    <message>
        <source>The curve that tells the best checkpoint</source>
        <translation>用于判断最佳检查点的曲线</translation>
    </message>
    <message>
        <source>The newest</source>
        <translation>最新的</translation>
    </message>
</context>
<context>
    <name>td::ui::RowActions</name>
    <message>
        <source>Star or unstar</source>
        <translation>添加或取消星标</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Tags…</source>
        <translation>标签…</translation>
    </message>
    <message>
        <source>Move to the front of my queue</source>
        <translation>移到我的队列最前</translation>
    </message>
    <message>
        <source>Reorder the queue</source>
        <translation>调整队列顺序</translation>
    </message>
    <message>
        <source>Move to the back of my queue</source>
        <translation>移到我的队列最后</translation>
    </message>
    <message>
        <source>Stop runs</source>
        <translation>停止任务</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Label runs</source>
        <translation>标记任务</translation>
    </message>
    <message>
        <source>Rename %1</source>
        <translation>重命名 %1</translation>
    </message>
    <message>
        <source>With no name, it gets back the one of its launch. Colleagues go on seeing that one.</source>
        <translation>名称留空则恢复启动时的名称。同事看到的始终是启动时的名称。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Such as baseline, paper</source>
        <translation>例如 baseline, paper</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Put commas between them. Tags that only some of the chosen runs have stay as they are.</source>
        <translation>请用逗号分隔。仅部分所选任务具有的标签保持不变。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Stop %1?</source>
        <translation>停止 %1？</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop %1 runs?</source>
        <translation>停止 %1 个任务？</translation>
    </message>
    <message>
        <source>Those that wait will not start. The others are asked to end, and get time to save. What they have written stays.</source>
        <translation>等待中的任务不会再启动。其余任务会被要求结束，并有时间保存。已写入的内容会保留。</translation>
    </message>
    <message>
        <source>It will not start, and loses its place in the queue.</source>
        <translation>它不会再启动，并会失去在队列中的位置。</translation>
    </message>
    <message>
        <source>It is asked to end, and gets time to save. What it has written stays, and you can resume it from a checkpoint.</source>
        <translation>任务会被要求结束，并有时间保存。已写入的内容会保留，你可以从检查点续训。</translation>
    </message>
    <message>
        <source>Stop or cancel…</source>
        <translation>停止或取消…</translation>
    </message>
    <message>
        <source>Only one run can be renamed at a time.</source>
        <translation>一次只能重命名一个任务。</translation>
    </message>
    <message>
        <source>Choose the row of a single run.</source>
        <translation>请选择单个任务所在的行。</translation>
    </message>
    <message>
        <source>There is nothing to stop.</source>
        <translation>没有可停止的任务。</translation>
    </message>
    <message>
        <source>None of the chosen runs is running or waiting.</source>
        <translation>所选任务都不在运行或等待中。</translation>
    </message>
</context>
<context>
    <name>td::ui::RunCurves</name>
    <message>
        <source>No curves yet</source>
        <translation>还没有曲线</translation>
    </message>
    <message>
        <source>They show up once a run has started.</source>
        <translation>任务开始后就会显示。</translation>
    </message>
</context>
<context>
    <name>td::ui::RunFilter</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Newest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Oldest</source>
        <translation>最早</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>所有者</translation>
    </message>
    <message>
        <source>Search the runs</source>
        <translation>搜索任务</translation>
    </message>
    <message>
        <source>Order of the runs</source>
        <translation>任务排序</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
</context>
<context>
    <name>td::ui::RunIndex</name>
    <message>
        <source>%1 servers</source>
        <translation>%1 台服务器</translation>
    </message>
    <message>
        <source>d MMM HH:mm</source>
        <translation>M月d日 HH:mm</translation>
    </message>
    <message>
        <source>Server not connected</source>
        <translation>服务器未连接</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>td::ui::RunView</name>
    <message>
        <source>Share</source>
        <translation>分享</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Stop watching…</source>
        <translation>停止监控…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>添加备注</translation>
    </message>
    <message>
        <source>The server whose log, files and shell are shown</source>
        <translation>要显示哪台服务器的日志、文件和 Shell</translation>
    </message>
    <message>
        <source>Dashboard</source>
        <translation>仪表盘</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>资源</translation>
    </message>
    <message>
        <source>Shell</source>
        <translation>Shell</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Stop %1</source>
        <translation>停止 %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1, server %2 of %3</source>
        <translation>%1，第 %2 台，共 %3 台</translation>
    </message>
    <message>
        <source>a run of %1, read-only</source>
        <translation>%1 的任务，只读</translation>
    </message>
    <message>
        <source>started by hand, read-only</source>
        <translation>手动启动，只读</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>无 GPU</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>last known state: %1</source>
        <translation>最后已知状态：%1</translation>
    </message>
    <message>
        <source>Delete %1</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>The files are among the outputs now. Download them before you delete the run.</source>
        <translation>文件现已在输出中。请在删除任务前下载。</translation>
    </message>
    <message>
        <source>Only %1 of the servers of %2 are connected, so this does not reach the others.</source>
        <translation>%2 的服务器中只有 %1 台已连接，此操作不会作用于其余服务器。</translation>
    </message>
    <message>
        <source>It ran on: %1. Add or connect them on the Servers page.</source>
        <translation>它运行于：%1。请在“服务器”页添加或连接它们。</translation>
    </message>
    <message>
        <source>Vary…</source>
        <translation>修改后运行…</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Starts from this run&apos;s settings, which you can change first.</source>
        <translation>以这个任务的设置为起点，可以先修改再运行。</translation>
    </message>
    <message>
        <source>its run.json cannot be read, but its log and files are still there</source>
        <translation>无法读取它的 run.json，但日志和文件仍在</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Runs the code as it is now, with this run&apos;s settings and on its server.</source>
        <translation>在同一服务器上，用此任务的设置运行现在的代码。</translation>
    </message>
    <message>
        <source>Move to the front</source>
        <translation>移到最前</translation>
    </message>
    <message>
        <source>It goes before your other runs that wait. Nobody else loses their place.</source>
        <translation>它会排到你其他等待中的任务之前。其他人的位置不受影响。</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Reorder the queue</source>
        <translation>调整队列顺序</translation>
    </message>
    <message>
        <source>stopped at its time limit</source>
        <translation>已在达到时间限制时停止</translation>
    </message>
    <message>
        <source>job %1</source>
        <translation>作业 %1</translation>
    </message>
    <message>
        <source>job %1 on %2</source>
        <translation>作业 %1，位于 %2</translation>
    </message>
    <message>
        <source>Debug this</source>
        <translation>调试此任务</translation>
    </message>
    <message>
        <source>Opens Live with this run&apos;s code, data, parameters and checkpoints.</source>
        <translation>用该任务的代码、数据、参数和检查点打开 Live。</translation>
    </message>
    <message>
        <source>Stacks</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Stop…</source>
        <translation>停止…</translation>
    </message>
</context>
<context>
    <name>td::ui::RunsPage</name>
    <message>
        <source>Runs</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Open link…</source>
        <translation>打开链接…</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Go to projects</source>
        <translation>前往项目</translation>
    </message>
    <message>
        <source>Open a shared link…</source>
        <translation>打开分享链接…</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>他人分享</translation>
    </message>
    <message>
        <source>No run matches</source>
        <translation>没有匹配的任务</translation>
    </message>
    <message>
        <source>No runs yet</source>
        <translation>暂无任务</translation>
    </message>
    <message>
        <source>Open a project and press Run. Runs live on their server, so they go on when you close Traindock.</source>
        <translation>打开一个项目并点击“运行”。任务在服务器上运行，关闭 Traindock 后也会继续。</translation>
    </message>
    <message>
        <source>Not connected to %1</source>
        <translation>未连接到 %1</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>Its runs go on without you, and show up once you are connected.</source>
        <translation>它上面的任务照常运行，连接后即会显示。</translation>
    </message>
    <message>
        <source>Ctrl-click several runs to compare or delete them.</source>
        <translation>按住 Ctrl 点击多个运行，即可比较或删除。</translation>
    </message>
    <message>
        <source>The search looks at names, notes, tags, owners, servers, states and commands.</source>
        <translation>搜索范围包括名称、备注、标签、所有者、服务器、状态和命令。</translation>
    </message>
</context>
<context>
    <name>td::ui::ServerForm</name>
    <message>
        <source>A host, or paste your command: ssh -p 2222 me@host</source>
        <translation>主机名，或粘贴命令：ssh -p 2222 me@host</translation>
    </message>
    <message>
        <source>As ssh would choose</source>
        <translation>同 ssh 的默认值</translation>
    </message>
    <message>
        <source>As ssh would choose, usually 22</source>
        <translation>同 ssh 的默认值，通常为 22</translation>
    </message>
    <message>
        <source>Whatever works: keys, agent, then password</source>
        <translation>自动：依次尝试密钥、agent、密码</translation>
    </message>
    <message>
        <source>SSH agent</source>
        <translation>SSH agent</translation>
    </message>
    <message>
        <source>Key file</source>
        <translation>密钥文件</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>As for ssh -J: me@gateway,me@inner</source>
        <translation>格式同 ssh -J：me@gateway,me@inner</translation>
    </message>
    <message>
        <source>The same as the host</source>
        <translation>与主机相同</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Log in with</source>
        <translation>登录方式</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Jump hosts</source>
        <translation>跳板机</translation>
    </message>
    <message>
        <source>Folder for runs</source>
        <translation>任务目录</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save and connect</source>
        <translation>保存并连接</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Choose a private key</source>
        <translation>选择私钥</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>The host is missing.</source>
        <translation>未填写主机。</translation>
    </message>
    <message>
        <source>Enter what you would type after “ssh”.</source>
        <translation>请填写你平时在“ssh”后面输入的内容。</translation>
    </message>
    <message>
        <source>Whatever it has</source>
        <translation>自动选择</translation>
    </message>
    <message>
        <source>Docker</source>
        <translation>Docker</translation>
    </message>
    <message>
        <source>Podman</source>
        <translation>Podman</translation>
    </message>
    <message>
        <source>Apptainer or Singularity</source>
        <translation>Apptainer 或 Singularity</translation>
    </message>
    <message>
        <source>Its own environment, without a container</source>
        <translation>自带环境，不使用容器</translation>
    </message>
    <message>
        <source>Without a container: a conda environment, or the folder of any</source>
        <translation>不使用容器时：conda 环境名，或任意环境的目录</translation>
    </message>
    <message>
        <source>To load first, such as apptainer or cuda/12.4</source>
        <translation>需要先加载的，例如 apptainer 或 cuda/12.4</translation>
    </message>
    <message>
        <source>For a rented box, such as shutdown now</source>
        <translation>用于租用的机器，例如 shutdown now</translation>
    </message>
    <message>
        <source>Minutes before that command</source>
        <translation>执行该命令前等待的分钟数</translation>
    </message>
    <message>
        <source>after</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>min</source>
        <translation>分钟</translation>
    </message>
    <message>
        <source>When all is done</source>
        <translation>全部完成后</translation>
    </message>
    <message>
        <source>It runs there once no run is left and every result has a copy on this computer. Traindock has to be open for that.</source>
        <translation>没有任务在运行，且所有结果都已在本机有副本时，在服务器上执行。这需要 Traindock 保持打开。</translation>
    </message>
    <message>
        <source>Runs in</source>
        <translation>运行方式</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>A server, a Slurm cluster or a rented box. Nothing is installed on it.</source>
        <translation>服务器、Slurm 集群或租用的机器。不会在上面安装任何东西。</translation>
    </message>
    <message>
        <source>Without Docker</source>
        <translation>不使用 Docker</translation>
    </message>
</context>
<context>
    <name>td::ui::ServerGpus</name>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>td::ui::ServerPicker</name>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>No server yet</source>
        <translation>暂无服务器</translation>
    </message>
    <message>
        <source>Any server</source>
        <translation>任意服务器</translation>
    </message>
</context>
<context>
    <name>td::ui::ServerView</name>
    <message>
        <source>Builds your images, and can run them too</source>
        <translation>用于构建镜像，也可以运行镜像</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Containers</source>
        <translation>容器</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Tunnels</source>
        <translation>隧道</translation>
    </message>
    <message>
        <source>Shell</source>
        <translation>Shell</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
</context>
<context>
    <name>td::ui::ServersPage</name>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>All GPUs</source>
        <translation>全部 GPU</translation>
    </message>
    <message>
        <source>Every server at a glance</source>
        <translation>所有服务器一览</translation>
    </message>
    <message>
        <source>Remove %1?</source>
        <translation>移除 %1？</translation>
    </message>
    <message>
        <source>Traindock forgets how to reach it, and its tunnels and passwords. Its runs, images and files stay as they are.</source>
        <translation>Traindock 将清除它的连接方式、隧道和密码。它上面的任务、镜像和文件保持不变。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>td::ui::ShareCard</name>
    <message>
        <source>Link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>Without Traindock</source>
        <translation>不用 Traindock</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>The link is copied</source>
        <translation>链接已复制</translation>
    </message>
    <message>
        <source>Share %1</source>
        <translation>分享 %1</translation>
    </message>
    <message>
        <source>Neither holds a secret: viewers log in as themselves. The ssh line puts the dashboard on their port %1.</source>
        <translation>两者都不含机密：查看者用自己的账号登录。ssh 命令会把仪表盘转发到对方的 %1 端口。</translation>
    </message>
    <message>
        <source>Share its curves and files too, read-only, with all who have an account on the server</source>
        <translation>同时以只读方式，向服务器上所有有账户的人共享它的曲线和文件</translation>
    </message>
</context>
<context>
    <name>td::ui::SharedCurvesTab</name>
    <message>
        <source>No curves yet</source>
        <translation>暂无曲线</translation>
    </message>
    <message>
        <source>They show up once the run writes a file with metrics.</source>
        <translation>任务写出含有指标的文件后就会显示。</translation>
    </message>
</context>
<context>
    <name>td::ui::SharedFilesTab</name>
    <message>
        <source>Downloads go to %1</source>
        <translation>下载位置：%1</translation>
    </message>
    <message>
        <source>Download selected</source>
        <translation>下载所选</translation>
    </message>
    <message>
        <source>Download all</source>
        <translation>全部下载</translation>
    </message>
    <message>
        <source>Download shared files</source>
        <translation>下载共享的文件</translation>
    </message>
</context>
<context>
    <name>td::ui::ShellPane</name>
    <message>
        <source>The shell has ended.</source>
        <translation>Shell 已退出。</translation>
    </message>
    <message>
        <source>New shell</source>
        <translation>新建 Shell</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
</context>
<context>
    <name>td::ui::ShellTab</name>
    <message>
        <source>The shell has ended.</source>
        <translation>Shell 已结束。</translation>
    </message>
    <message>
        <source>New shell</source>
        <translation>新建 Shell</translation>
    </message>
</context>
<context>
    <name>td::ui::SnapshotCard</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>What goes with each run</source>
        <translation>每个任务会带上的内容</translation>
    </message>
    <message>
        <source>Looking for files…</source>
        <translation>正在查找文件…</translation>
    </message>
    <message>
        <source>%1. What .dockerignore names stays here, and so do .git, .env, virtual environments and caches.</source>
        <translation>%1。.dockerignore 列出的内容，以及 .git、.env、虚拟环境和缓存都不会上传。</translation>
    </message>
    <message>
        <source>Ignore</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Adds its name to .dockerignore.</source>
        <translation>把它的名称加入 .dockerignore。</translation>
    </message>
    <message>
        <source>Make it a dataset</source>
        <translation>设为数据集</translation>
    </message>
    <message>
        <source>Runs find it at the same path, and cannot write to it.</source>
        <translation>任务仍能在同一路径找到它，但不能写入。</translation>
    </message>
    <message>
        <source>More than %1 in %2</source>
        <translation>超过 %1，共 %2</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，共 %2</translation>
    </message>
    <message>
        <source>%1. A snapshot takes at most %2 and %3 files, so leave something out.</source>
        <translation>%1。快照最多容纳 %2 和 %3 个文件，请排除一些内容。</translation>
    </message>
</context>
<context>
    <name>td::ui::StacksTab</name>
    <message>
        <source>Look again</source>
        <translation>再次查看</translation>
    </message>
    <message>
        <source>Python stacks</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>Asking the run&apos;s processes…</source>
        <translation>正在查询任务的进程…</translation>
    </message>
    <message>
        <source>As of %1. The run goes on.</source>
        <translation>截至 %1。任务仍在继续。</translation>
    </message>
</context>
<context>
    <name>td::ui::StorageTab</name>
    <message>
        <source>Select what is safe</source>
        <translation>选择可以删除的</translation>
    </message>
    <message>
        <source>Clear checkpoints…</source>
        <translation>清除检查点…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Can it go?</source>
        <translation>可以删除吗？</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Keeps the best and the last checkpoint of a run, and deletes the rest.</source>
        <translation>保留一个运行中最佳和最新的检查点，删除其余的。</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>重新统计</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 of %2 free, and %3 safe to remove</source>
        <translation>共 %2，可用 %1，可删除 %3</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Delete these on %1?</source>
        <translation>删除 %1 上的这些内容？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete anyway</source>
        <translation>仍然删除</translation>
    </message>
    <message>
        <source>Free space on %1</source>
        <translation>释放 %1 上的空间</translation>
    </message>
</context>
<context>
    <name>td::ui::SweepEditor</name>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Or try</source>
        <translation>或尝试</translation>
    </message>
    <message>
        <source>Add an option, such as --seed</source>
        <translation>添加选项，例如 --seed</translation>
    </message>
    <message>
        <source>These</source>
        <translation>这些值</translation>
    </message>
    <message>
        <source>Even steps</source>
        <translation>等间距</translation>
    </message>
    <message>
        <source>Log steps</source>
        <translation>对数间距</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Random, log</source>
        <translation>随机（对数）</translation>
    </message>
    <message>
        <source>The value of %1</source>
        <translation>%1 的值</translation>
    </message>
    <message>
        <source>How %1 is swept</source>
        <translation>%1 的扫参方式</translation>
    </message>
    <message>
        <source>The values to try for %1</source>
        <translation>要为 %1 尝试的值</translation>
    </message>
    <message>
        <source>The number of values for %1</source>
        <translation>%1 的取值个数</translation>
    </message>
    <message>
        <source>Values, with commas between them</source>
        <translation>各个值，用逗号分隔</translation>
    </message>
    <message>
        <source>From, to</source>
        <translation>下界, 上界</translation>
    </message>
    <message>
        <source>%1 trials, which traindock.yaml lists one by one. Values that you type here replace them.</source>
        <translation>traindock.yaml 逐个列出了 %1 个试验。在这里输入的值会替换它们。</translation>
    </message>
    <message>
        <source>%1 trials.</source>
        <translation>%1 个试验。</translation>
    </message>
    <message>
        <source>One run. Type values to try, and each combination becomes a trial.</source>
        <translation>单个任务。输入要尝试的值后，每种组合都会成为一个试验。</translation>
    </message>
</context>
<context>
    <name>td::ui::TableModel</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>%1 (lowest)</source>
        <translation>%1（最低）</translation>
    </message>
    <message>
        <source>%1 (highest)</source>
        <translation>%1（最高）</translation>
    </message>
    <message>
        <source>Waiting, no. %1</source>
        <translation>等待中，第 %1 位</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
</context>
<context>
    <name>td::ui::TablePanel</name>
    <message>
        <source>Filter, such as lr&lt;0.01 or starred</source>
        <translation>筛选，例如 lr&lt;0.01 或 星标</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Group seeds</source>
        <translation>合并随机种子</translation>
    </message>
    <message>
        <source>Runs that differ only in their seed become one row, with the mean and the standard deviation.</source>
        <translation>仅随机种子不同的任务合并为一行，显示平均值和标准差。</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Whether the highest or the lowest value is best</source>
        <translation>最高值还是最低值为最佳</translation>
    </message>
    <message>
        <source>The metric that tells which run is best</source>
        <translation>用于判断哪个任务最好的指标</translation>
    </message>
    <message>
        <source>No metric yet</source>
        <translation>还没有指标</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Best is</source>
        <translation>最佳为</translation>
    </message>
    <message>
        <source>Waiting, no. %1</source>
        <translation>等待中，第 %1 位</translation>
    </message>
    <message>
        <source>Each metric&apos;s best value, not its last</source>
        <translation>每个指标的最佳值，而非最后的值</translation>
    </message>
    <message>
        <source>The last value</source>
        <translation>最后的值</translation>
    </message>
    <message>
        <source>The best value</source>
        <translation>最佳值</translation>
    </message>
</context>
<context>
    <name>td::ui::TemplateCard</name>
    <message>
        <source>Template</source>
        <translation>模板</translation>
    </message>
    <message>
        <source>Write Dockerfile</source>
        <translation>生成 Dockerfile</translation>
    </message>
    <message>
        <source>Also has .dockerignore leave out the datasets and the outputs.</source>
        <translation>同时在 .dockerignore 中排除数据集和输出。</translation>
    </message>
    <message>
        <source>There is no Dockerfile yet</source>
        <translation>还没有 Dockerfile</translation>
    </message>
    <message>
        <source>Reading the project&apos;s dependencies…</source>
        <translation>正在读取项目的依赖…</translation>
    </message>
    <message>
        <source>Run writes one that starts from %1.</source>
        <translation>运行时会写入一个基于 %1 的 Dockerfile。</translation>
    </message>
    <message>
        <source>It would start from %1.</source>
        <translation>它将基于 %1。</translation>
    </message>
</context>
<context>
    <name>td::ui::TerminalView</name>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
</context>
<context>
    <name>td::ui::TunnelsTab</name>
    <message>
        <source>No tunnels</source>
        <translation>没有隧道</translation>
    </message>
    <message>
        <source>An open dashboard has one. Add your own below, for Jupyter say, and it is there whenever Traindock is.</source>
        <translation>每个打开的仪表盘都有一条隧道。也可以在下方自行添加（如用于 Jupyter），Traindock 运行期间会一直保持。</translation>
    </message>
    <message>
        <source>Name, such as Jupyter</source>
        <translation>名称，如 Jupyter</translation>
    </message>
    <message>
        <source>Port on the server</source>
        <translation>服务器上的端口</translation>
    </message>
    <message>
        <source>Local port, if another</source>
        <translation>本地端口（如不同）</translation>
    </message>
    <message>
        <source>Tunnel</source>
        <translation>隧道</translation>
    </message>
    <message>
        <source>Here</source>
        <translation>本机地址</translation>
    </message>
    <message>
        <source>Server port</source>
        <translation>服务器端口</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>已发送</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>已接收</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Open here</source>
        <translation>在此打开</translation>
    </message>
    <message>
        <source>Open in browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Copy the ssh -L line</source>
        <translation>复制 ssh -L 命令</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Back to the tunnels</source>
        <translation>返回隧道列表</translation>
    </message>
    <message>
        <source>Copied: %1</source>
        <translation>已复制：%1</translation>
    </message>
    <message>
        <source>In use (%1)</source>
        <translation>使用中（%1）</translation>
    </message>
    <message>
        <source>Reconnecting</source>
        <translation>重连中</translation>
    </message>
    <message>
        <source>Listening</source>
        <translation>监听中</translation>
    </message>
    <message>
        <source>Forbidden</source>
        <translation>被禁止</translation>
    </message>
    <message>
        <source>Nothing on that port</source>
        <translation>该端口无服务</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Port %1</source>
        <translation>端口 %1</translation>
    </message>
    <message>
        <source>Tunnels</source>
        <translation>隧道</translation>
    </message>
</context>
<context>
    <name>td::ui::VerdictCard</name>
    <message>
        <source>The run failed with exit code %1. Why cannot be found out now.</source>
        <translation>任务失败，退出码为 %1。目前无法查明原因。</translation>
    </message>
</context>
<context>
    <name>td::ui::WebPane</name>
    <message>
        <source>%1 was not downloaded.</source>
        <translation>%1 未能下载。</translation>
    </message>
    <message>
        <source>Check the connection and the free space, and try again.</source>
        <translation>请检查连接和剩余空间后重试。</translation>
    </message>
    <message>
        <source>The dashboard&apos;s page keeps crashing.</source>
        <translation>仪表盘页面反复崩溃。</translation>
    </message>
    <message>
        <source>It may need more memory than there is. Reload it, or open it in a browser.</source>
        <translation>可能是内存不足。请重新加载，或在浏览器中打开。</translation>
    </message>
    <message>
        <source>This page runs without Chromium&apos;s sandbox, because Traindock runs as root.</source>
        <translation>Traindock 正以 root 运行，因此此页面没有 Chromium 沙箱的保护。</translation>
    </message>
    <message>
        <source>This page runs without Chromium&apos;s sandbox, because a QTWEBENGINE variable of yours turns it off.</source>
        <translation>你的某个 QTWEBENGINE 环境变量关闭了沙箱，因此此页面没有 Chromium 沙箱的保护。</translation>
    </message>
    <message>
        <source>Open in browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>This page needs your browser</source>
        <translation>此页面需要在浏览器中打开</translation>
    </message>
    <message>
        <source>This system denies Traindock the user namespaces for Chromium&apos;s sandbox, and Traindock does not show a server&apos;s page without it. “Installing” in the manual says how to allow them.</source>
        <translation>此系统不允许 Traindock 使用 Chromium 沙箱所需的用户命名空间，而 Traindock 不会在没有沙箱时显示服务器的页面。手册的“Installing”一页说明了如何允许。</translation>
    </message>
</context>
</TS>
