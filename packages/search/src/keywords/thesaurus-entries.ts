/** Everyday words of like meaning, in English and Chinese. A `;` or a line's end closes a group. */
export const THESAURUS_ENTRIES = `
create make new generate 创建 新建 生成 建立 制作; add insert append 添加 插入 增加 新增
delete remove erase 删除 移除 删掉; update edit modify change set 更新 编辑 修改 更改 设置
get fetch retrieve show 获取 查看 查询; list show enumerate 列出 列表; read view 读取 阅读 读
search find lookup look query 搜索 查找 检索 搜; write save store 写入 保存 存储 写
move rename 移动 重命名; copy duplicate clone 复制 拷贝; run execute 运行 执行
start launch begin 启动 开始; stop kill terminate quit 停止 终止 结束; restart reboot 重启
open 打开; close 关闭; navigate visit browse 访问 浏览; send 发送; reply respond 回复
upload 上传; download 下载; install 安装; deploy 部署; publish 发布; cancel 取消; share 分享
merge combine join 合并; split 拆分 分割; compare diff 比较 对比; replace 替换; sort 排序
convert transform 转换 转成 换算; compress zip 压缩; extract 提取; export 导出; import 导入
check verify validate 检查 验证 校验; analyze analyse analysis 分析; test 测试; sync 同步
summarize summarise summary 总结 摘要 概括; translate translation 翻译; print 打印
calculate calculator compute math arithmetic 计算 数学; count 统计 数量; random 随机
recommend suggest 推荐 建议; draw paint 绘制 画; click tap 点击; fill 填写; play 播放
buy purchase 购买 买; sell 出售 卖; pay payment 支付 付款; reserve reservation 预订 预约
login signin 登录; subscribe 订阅; encrypt 加密; decrypt 解密; backup 备份; restore recover 恢复
file 文件; folder directory dir 文件夹 目录; path 路径; document doc 文档; text 文本 文字
spreadsheet excel xlsx sheet 电子表格 工作表; table 表格; row 行; column 列; cell 单元格
presentation powerpoint pptx ppt 演示文稿; slide 幻灯片; template 模板; font 字体
title heading 标题; paragraph 段落; content 内容; format 格式; color colour 颜色; icon 图标
image picture photo pic 图片 图像 照片; screenshot 截图 截屏; video 视频; audio sound 音频 声音
chart plot graph diagram 图表; pie 饼图; bar 柱状图 条形图; line 折线图; flowchart 流程图
music song 音乐 歌曲; movie film 电影; book 图书 书籍; game 游戏; sport 体育; speech voice 语音
transcript subtitle caption 字幕; article 文章; paper 论文; news headline 新闻 资讯
web internet online 互联网 网络 网上; website webpage site 网站 网页; page 页面
url link 网址 链接; browser 浏览器; domain 域名; server 服务器; container 容器; process 进程
command shell terminal 命令 终端; code 代码; script 脚本; repository repo 仓库; branch 分支
commit 提交; version release 版本; dependency 依赖; package library 软件包; log 日志
issue bug 缺陷 工单; error exception 错误 异常; vulnerability 漏洞; security 安全
database db 数据库; data 数据; config configuration settings 配置; status state 状态
user account 用户 账号 账户; password 密码; permission 权限; team 团队; project 项目
email mail 邮件 邮箱; message 消息 短信; chat 聊天; channel 频道; comment 评论
contact 联系人; phone 电话 手机; notification notify alert 通知; remind reminder 提醒
calendar agenda schedule 日历 日程; meeting appointment event 会议; task todo 任务 待办
note memo 笔记 备忘; memory remember recall 记忆 记住; tag label 标签; report 报告 报表
time clock 时间 几点; date 日期; timezone 时区; current now 当前 现在; today 今天
latest recent newest 最新 最近; history historical past 历史; detail info information 详情 信息
weather forecast rain snow 天气 预报 下雨; temperature 温度 气温; city 城市; country 国家
map 地图; location place 位置 地点; address 地址; route directions 路线 导航; distance 距离
near nearby 附近; flight 航班 机票; train railway 火车 列车 高铁; ticket 车票 门票 票
hotel accommodation 酒店 住宿; travel trip 旅行 旅游; restaurant 餐厅 饭店; car vehicle 汽车
recipe cook dish 菜谱 食谱 做法; food meal 食物 美食; house home apartment 房子 房源
price cost worth 价格 多少钱; stock equity 股票 股价; market 市场 行情; company 公司
currency dollar euro yen forex 货币 汇率 美元 欧元 人民币; finance financial 金融 财务
crypto cryptocurrency bitcoin 加密货币 比特币; invoice bill 发票 账单; refund 退款
order 订单; product 商品 产品; customer client 客户; shipping delivery 快递 物流
job career 职位 招聘; law legal 法律; health medical 健康 医疗; course lesson 课程
trending popular 热门 热搜 热榜; rank leaderboard 排行 排名; statistics stats 统计
`;
